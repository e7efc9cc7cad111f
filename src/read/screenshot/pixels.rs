//! Pictures as pixels, and colours as the eye compares them.

use std::array;

use image::{Rgb, RgbImage};

use super::geometry::Point;

/// Red, green and blue in sRGB, from 0 to 255.
pub(super) type Shade = [f32; 3];

/// The pixel at a point, or the nearest to it.
pub(super) fn pixel_at(picture: &RgbImage, [x, y]: Point) -> [u8; 3] {
    picture[((x as u32).min(picture.width() - 1), (y as u32).min(picture.height() - 1))].0
}

/// The least factor by which to reduce a picture, so that no side has over so many pixels.
pub(super) fn factor_to_fit(picture: &RgbImage, max_side_pixels: u32) -> u32 {
    picture.width().max(picture.height()).div_ceil(max_side_pixels.max(1))
}

/// The picture with each square of `factor` pixels a side averaged into one. What is left over is dropped.
pub(super) fn reduced(picture: &RgbImage, factor: u32) -> RgbImage {
    if factor == 1 {
        return picture.clone();
    }
    let [across, down] = [picture.width(), picture.height()].map(|side| factor.min(side));
    RgbImage::from_fn(picture.width() / across, picture.height() / down, |x, y| {
        let mut sums = [0u64; 3];
        for row in y * down..(y + 1) * down {
            let start = 3 * (row * picture.width() + x * across) as usize;
            for pixel in picture.as_raw()[start..][..3 * across as usize].as_chunks::<3>().0 {
                sums = array::from_fn(|channel| sums[channel] + u64::from(pixel[channel]));
            }
        }
        Rgb(sums.map(|sum| (sum / u64::from(across * down)) as u8))
    })
}

/// The most that two pixels differ in one channel.
pub(super) fn contrast(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// Each channel's median, which marks and noise on less than half of the shades do not move.
pub(super) fn median(shades: impl Iterator<Item = Shade>) -> Shade {
    let mut shades: Vec<Shade> = shades.collect();
    let middle = shades.len() / 2;
    array::from_fn(|channel| {
        shades.select_nth_unstable_by(middle, |a, b| a[channel].total_cmp(&b[channel])).1[channel]
    })
}

/// A colour in CIELAB, where a distance of about 2 can just be seen, and black to white is 100.
#[derive(Clone, Copy)]
pub(super) struct Lab([f32; 3]);

impl Lab {
    pub(super) fn of(shade: Shade) -> Self {
        const TO_XYZ: [[f32; 3]; 3] =
            [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]];
        let linear = shade
            .map(|value| value / 255.0)
            .map(|value| if value > 0.04045 { ((value + 0.055) / 1.055).powf(2.4) } else { value / 12.92 });
        let [x, y, z] = TO_XYZ
            .map(|row| row[0] * linear[0] + row[1] * linear[1] + row[2] * linear[2])
            .map(|value| if value > 0.008_856 { value.cbrt() } else { 7.787 * value + 16.0 / 116.0 });
        Self([116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)])
    }

    pub(super) fn lightness(self) -> f32 {
        self.0[0]
    }

    pub(super) fn distance(self, other: Self) -> f32 {
        self.0.iter().zip(other.0).map(|(own, other)| (own - other).powi(2)).sum::<f32>().sqrt()
    }

    /// The place in the palette of the colour that is most like this one.
    pub(super) fn nearest(self, palette: &[Self]) -> usize {
        let distance = |&place: &usize| self.distance(palette[place]);
        (0..palette.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }
}
