//! Points, least squares, and the perspective in which a camera sees a flat board.

/// How far right and down, in pixels or in cells. A pixel's centre lies at a half.
pub(super) type Point = [f64; 2];

pub(super) fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The corners of an upright rectangle, clockwise from the top left.
pub(super) fn rectangle([left, top]: Point, [right, bottom]: Point) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// How far `c` lies to the right of one who walks from `a` to `b`, times the length of that walk.
fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether the corners go clockwise round a convex figure.
pub(super) fn is_convex(corners: [Point; 4]) -> bool {
    (0..4).all(|at| turn(corners[at], corners[(at + 1) % 4], corners[(at + 2) % 4]) > 0.0)
}

pub(super) fn contains(corners: [Point; 4], point: Point) -> bool {
    (0..4).all(|at| turn(corners[at], corners[(at + 1) % 4], point) >= 0.0)
}

pub(super) fn area([a, b, c, d]: [Point; 4]) -> f64 {
    (turn(a, b, c) + turn(c, d, a)) / 2.0
}

/// Weighted linear least squares in `N` unknowns, by the normal equations.
pub(super) struct LeastSquares<const N: usize>([([f64; N], f64); N]);

impl<const N: usize> LeastSquares<N> {
    pub(super) fn new() -> Self {
        Self([([0.0; N], 0.0); N])
    }

    /// Asks that the unknowns, times `terms`, add up to `sum`.
    pub(super) fn add(&mut self, terms: [f64; N], sum: f64, weight: f64) {
        for ((row, right), own) in self.0.iter_mut().zip(terms) {
            row.iter_mut().zip(terms).for_each(|(entry, term)| *entry += weight * own * term);
            *right += weight * own * sum;
        }
    }

    /// The equations must fix every unknown. The matrix is then positive definite, and needs no pivoting.
    pub(super) fn solve(mut self) -> [f64; N] {
        for pivot in 0..N {
            let (pivot_row, pivot_right) = self.0[pivot];
            for (_, (row, right)) in self.0.iter_mut().enumerate().filter(|&(at, _)| at != pivot) {
                let times = row[pivot] / pivot_row[pivot];
                row.iter_mut().zip(pivot_row).for_each(|(entry, above)| *entry -= times * above);
                *right -= times * pivot_right;
            }
        }
        std::array::from_fn(|at| self.0[at].1 / self.0[at].0[at])
    }
}

/// A projective map from cells to pixels.
#[derive(Clone, Copy)]
pub(super) struct Homography([f64; 8]);

impl Homography {
    /// The map that best takes each first point to the second, with that weight. It needs four points, no
    /// three of them in a line.
    pub(super) fn fit(pairs: impl Iterator<Item = (Point, Point, f64)>) -> Self {
        let mut system = LeastSquares::new();
        for ([u, v], [x, y], weight) in pairs {
            system.add([u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x], x, weight);
            system.add([0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y], y, weight);
        }
        Self(system.solve())
    }

    pub(super) fn apply(&self, [u, v]: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        let depth = g * u + h * v + 1.0;
        [(a * u + b * v + c) / depth, (d * u + e * v + f) / depth]
    }

    /// The width and height in pixels of a cell centred here.
    pub(super) fn pitch(&self, [u, v]: Point) -> [f64; 2] {
        [[0.5, 0.0], [0.0, 0.5]]
            .map(|[du, dv]| distance(self.apply([u - du, v - dv]), self.apply([u + du, v + dv])))
    }
}
