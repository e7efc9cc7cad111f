//! A drawing of the puzzle with its presses, or with its certificate.
//!
//! A light's colour runs from dark blue to yellow, so states differ in lightness and not only in hue;
//! above two states each light shows its number too. Presses are discs and weights are diamonds.
//! A wiring is a table: its lights across the top, and a row of steps for each button.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Out;
use super::raster::grid_columns;
use super::text::{label, wrap};
use super::words::{description, remark, signed, verdict};
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::grid::Grid;
use crate::puzzle::wiring::Wiring;
use crate::puzzle::{Goal, Pattern, Puzzle, Rule, Shape};

/// In pixels, as are all lengths here: from one cell to the next, and from one hex row to the next.
const PITCH: usize = 44;
const HEX_PITCH: usize = 38;
const MARGIN: usize = 20;
/// A line of text, and a generous width for one character of it.
const LINE_HEIGHT: usize = 19;
const LETTER_WIDTH: usize = 7;
const INK: &str = "#1b2433";

/// Where the middle of something lies.
type Point = (usize, usize);

/// What a light shows: a state, or a sign where the goal names none.
#[derive(Clone, Copy)]
enum Face {
    State(u8),
    Sign(&'static str),
}

pub(super) fn check(shape: &Shape) -> Result<()> {
    let (lights, buttons) = (shape.light_slots() as u64, shape.button_slots() as u64);
    let (cells, instead) =
        if shape.as_grid().is_some() { (lights, "png") } else { (lights * buttons, "list") };
    if cells > limits::MAX_SVG_CELLS {
        let most = limits::MAX_SVG_CELLS;
        return Err(Error::limit(format!(
            "the svg would have {cells} cells; the limit is {most}. Use {instead}"
        )));
    }
    Ok(())
}

pub(super) fn write(out: &mut Out, puzzle: &Puzzle, answer: &Answer) -> io::Result<()> {
    let mut drawing = Drawing { puzzle, answer, body: String::new() };
    let (right, mut bottom) = match (puzzle.shape().as_grid(), puzzle.shape().as_wiring()) {
        (Some(grid), _) => drawing.grid(grid),
        (_, Some(wiring)) => drawing.wiring(wiring),
        _ => (0, 0),
    };
    let (width, title) = (right.max(360) + MARGIN, verdict(answer));
    bottom += LINE_HEIGHT / 2;
    let texts = [(&title, "lead"), (&remark(puzzle, answer), "left"), (&description(puzzle), "left")];
    for (text, class) in texts.into_iter().chain([(&drawing.key(), "left faint")]) {
        let letter = LETTER_WIDTH + usize::from(class == "lead");
        for line in wrap(text, (width - 2 * MARGIN) / letter) {
            bottom += LINE_HEIGHT;
            drawing.text((MARGIN, bottom), class, &line);
        }
    }
    let (height, body) = (bottom + MARGIN, drawing.body);
    let tile = match puzzle.shape().rule() {
        Some(Rule::Hex) => r#"<path id="fliptile-hex" d="M0-23l20 11.5v23L0 23l-20-11.5v-23z"/>"#,
        _ => r#"<rect id="fliptile-square" x="-20" y="-20" width="40" height="40" rx="6"/>"#,
    };
    // The class and the ids are unlikely to clash in a page that holds the drawing inline.
    write!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="fliptile" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif" font-size="13" text-anchor="middle" fill="{INK}">
<title>{title}</title>
<style>.fliptile .left,.fliptile .lead{{text-anchor:start}}.fliptile .right{{text-anchor:end}}.fliptile .lead,.fliptile .bold{{font-weight:bold}}.fliptile .faint{{fill:#5a6475}}.fliptile .pale{{fill:#fff}}.fliptile .small{{font-size:10px}}.fliptile .mark{{fill:#fff;stroke:{INK};stroke-width:2}}</style>
<defs>{tile}</defs>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

struct Drawing<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    body: String,
}

impl Drawing<'_> {
    fn states(&self) -> u8 {
        self.puzzle.shape().states()
    }

    fn key(&self) -> String {
        let lights =
            if self.states() == 2 { "Dark is off, yellow is on." } else { "Each light shows its state." };
        let marks = match (self.answer.presses().is_some(), self.states()) {
            (true, 2) => "Press each disc.",
            (true, _) => "A disc says how often to press.",
            (false, 2) => "Diamonds mark the certificate.",
            (false, _) => "Diamonds hold the certificate's weights.",
        };
        let any_locked = self.puzzle.shape().as_grid().is_some_and(|grid| !grid.locked.is_empty());
        format!("{lights} {marks}{}", if any_locked { " A dashed rim is a locked button." } else { "" })
    }

    fn text(&mut self, (x, y): Point, class: &str, text: &str) {
        self.body += &format!("<text x=\"{x}\" y=\"{}\" class=\"{class}\">{}</text>\n", y + 4, escaped(text));
    }

    /// A light, with its number above the middle if a mark will cover that.
    fn light(&mut self, (x, y): Point, face: Face, covered: bool, locked: bool) {
        let share = match face {
            Face::State(state) => Some(f64::from(state) / f64::from(self.states() - 1)),
            Face::Sign(_) => None,
        };
        let [red, green, blue] = share.map_or([226, 230, 236], |share| {
            [(38.0, 250.0), (56.0, 204.0), (94.0, 60.0)].map(|(off, on)| (off + (on - off) * share) as u8)
        });
        let pale = share.is_some_and(|share| share < 0.45);
        let tile = if self.puzzle.shape().rule() == Some(&Rule::Hex) { "hex" } else { "square" };
        let rim = if locked { r##" stroke="#d55e00" stroke-width="3" stroke-dasharray="5 3""## } else { "" };
        self.body += &format!(
            "<use href=\"#fliptile-{tile}\" x=\"{x}\" y=\"{y}\" fill=\"#{red:02x}{green:02x}{blue:02x}\"{rim}/>\n"
        );
        let class = if pale { "pale" } else { "ink" };
        match face {
            Face::Sign(sign) => self.text((x, y), class, sign),
            Face::State(_) if self.states() == 2 => {}
            Face::State(state) if covered => {
                self.text((x, y - 13), &format!("{class} small"), &state.to_string())
            }
            Face::State(state) => self.text((x, y), class, &state.to_string()),
        }
    }

    /// A count of presses, or a weight.
    fn mark(&mut self, (x, y): Point, number: u8) {
        if number == 0 {
            return;
        }
        let (shape, shown) = match self.answer.presses() {
            Some(_) => (format!(r#"circle cx="{x}" cy="{y}" r="11""#), i32::from(number)),
            None => (format!(r#"path d="M{x} {y}m0-12l14 12-14 12-14-12z""#), signed(number, self.states())),
        };
        self.body += &format!("<{shape} class=\"mark\"/>\n");
        if self.states() > 2 {
            let shown = shown.to_string();
            self.text((x, y), if shown.len() > 2 { "bold small" } else { "bold" }, &shown);
        }
    }

    /// A light at the start, under its mark.
    fn start_light(&mut self, (x, y): Point, state: u8, number: u8, locked: bool) {
        self.light((x, y), Face::State(state), number != 0, locked);
        self.mark((x, y + if self.states() > 2 { 5 } else { 0 }), number);
    }

    /// Each light's goal, where words alone would not tell it.
    fn goals(&self) -> Option<Vec<Face>> {
        let puzzle = self.puzzle;
        let goal = |(light, state)| match puzzle.goal() {
            _ if !puzzle.matters(light) => Face::Sign("?"),
            Goal::Same => Face::Sign("="),
            _ => Face::State(state),
        };
        (matches!(puzzle.goal(), Goal::Target(_)) || !puzzle.ignored().is_empty())
            .then(|| puzzle.target().iter().enumerate().map(goal).collect())
    }

    /// Draws the board, and gives its bottom right corner.
    fn grid(&mut self, grid: &Grid) -> Point {
        let hex = grid.rule == Rule::Hex;
        let (across, down) = if hex { (PITCH / 2, HEX_PITCH) } else { (PITCH, PITCH) };
        let goals = self.goals();
        let wide = (grid_columns(grid) - 1) * across + PITCH;
        let (left, top) =
            (MARGIN + 22, MARGIN + LINE_HEIGHT * (usize::from(!hex) + usize::from(goals.is_some())));
        let middle = |cell: usize| {
            let (row, column) = grid.position(cell);
            (left + column * across + PITCH / 2, top + row * down + PITCH / 2)
        };
        for row in 0..grid.rows {
            self.text((left - 6, middle(grid.row(row).start).1), "right faint", &(row + 1).to_string());
        }
        for col in (0..grid.cols).filter(|_| !hex) {
            self.text((middle(col).0, top - LINE_HEIGHT / 2), "faint", &(col + 1).to_string());
        }
        let (start, numbers) = (self.puzzle.start().to_vec(), self.answer.pattern.to_vec());
        for cell in (0..grid.cells()).filter(|&cell| !grid.is_hole(cell)) {
            let (x, y) = middle(cell);
            self.start_light((x, y), start[cell], numbers[cell], !self.puzzle.shape().can_press(cell));
            if let Some(goals) = &goals {
                self.light((x + wide + PITCH, y), goals[cell], false, false);
            }
        }
        let mut right = left + wide;
        if goals.is_some() {
            self.text((left + wide / 2, MARGIN + 4), "bold", "Board");
            self.text((right + PITCH + wide / 2, MARGIN + 4), "bold", "Goal");
            right += PITCH + wide;
        }
        (right, top + (grid.rows - 1) * down + PITCH)
    }

    /// Draws the table, and gives its bottom right corner.
    fn wiring(&mut self, wiring: &Wiring) -> Point {
        let longest = |names: &[String]| names.iter().map(|name| label(name).width()).max().unwrap_or(0) * 9;
        let upright = longest(&wiring.lights) > PITCH;
        let names_end = MARGIN + longest(&wiring.buttons).max(36);
        let left = names_end + PITCH;
        let mut y = MARGIN + if upright { longest(&wiring.lights) } else { LINE_HEIGHT } + PITCH / 2;
        let (x_of, right) = (|light| left + light * PITCH + PITCH / 2, left + wiring.lights.len() * PITCH);

        let (start, weights) = (self.puzzle.start().to_vec(), self.answer.certificate().map(Pattern::to_vec));
        self.text((left - 8, y), "right faint", "start");
        for (light, name) in wiring.lights.iter().enumerate() {
            let (x, above) = (x_of(light), y - PITCH / 2 - 8);
            let turn = if upright { -90 } else { 0 };
            self.body += &format!("<g transform=\"rotate({turn} {x} {above})\">");
            self.text((x, above), if upright { "left" } else { "ink" }, &label(name));
            self.body += "</g>\n";
            self.start_light((x, y), start[light], weights.as_ref().map_or(0, |all| all[light]), false);
        }
        if let Some(goals) = self.goals() {
            y += PITCH;
            self.text((left - 8, y), "right faint", "goal");
            for (light, goal) in (0..).zip(goals) {
                self.light((x_of(light), y), goal, false, false);
            }
        }

        const ROW_HEIGHT: usize = 30;
        let presses = self.answer.presses().map(Pattern::to_vec);
        y += (PITCH - ROW_HEIGHT) / 2 + 4;
        for (button, name) in wiring.buttons.iter().enumerate() {
            y += ROW_HEIGHT;
            let (top, wide) = (y - ROW_HEIGHT / 2 + 1, right - left - 4);
            self.body += &format!(
                "<rect x=\"{}\" y=\"{top}\" width=\"{wide}\" height=\"{}\" rx=\"6\" fill=\"#eef1f5\"/>\n",
                left + 2,
                ROW_HEIGHT - 2
            );
            self.text((names_end, y), "right", &label(name));
            self.mark((names_end + PITCH / 2, y), presses.as_ref().map_or(0, |presses| presses[button]));
            for (light, step) in self.puzzle.shape().reach(button) {
                let step = if self.states() == 2 {
                    "flips".into()
                } else {
                    format!("{:+}", signed(step, self.states()))
                };
                self.text((x_of(light), y), "ink", &step);
            }
        }
        (right, y + ROW_HEIGHT / 2)
    }
}

/// Printable text as the content of an element.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
