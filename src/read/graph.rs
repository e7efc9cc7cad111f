//! Graphs, and nauty's graph6. A press steps its node and that node's neighbours.

use super::ReadOptions;
use super::draft::{Draft, Layout};
use super::source::{Source, counted, is_blank, quoted};
use super::wiring::{self, check_links, check_names};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::puzzle::{Pattern, Shape, States};

const GRAPH6_HEADER: &str = ">>graph6<<";
/// Each character of graph6 is this one plus six bits.
const GRAPH6_ZERO: u8 = b'?';

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<String>,
    /// By node. A neighbour may stand twice.
    neighbours: Vec<Vec<usize>>,
    edges: usize,
}

impl Graph {
    /// The number of nodes, and then a bit for each pair of them: 0-1, 0-2, 1-2, 0-3, and so on.
    pub(super) fn of_graph6(source: Source) -> Result<Self> {
        let mut lines = source.lines().filter_map(graph6_code);
        let Some(code) = lines.next() else { return Ok(Self::default()) };
        check_graph6(source, code)?;
        if let Some(second) = lines.next() {
            return source.refuse(second, message!("this is a second graph; use ", Setting::ReadBatch));
        }
        let (size, pairs) = match code.as_bytes() {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            short => short.split_at_checked(1),
        }
        .ok_or_else(|| source.place(code, Error::input("the graph6 ends within its size; copy all of it")))?;
        let size = size.iter().fold(0, |size, byte| size << 6 | u64::from(byte - GRAPH6_ZERO));
        check_names(size.try_into().unwrap_or(usize::MAX))?;
        let (nodes, wanted) = (size as usize, (size * size.saturating_sub(1) / 2).div_ceil(6));
        if pairs.len() as u64 != wanted {
            let (nodes, given) = (counted(nodes, "node"), counted(pairs.len(), "character"));
            let fault = format!("the graph6 has {given} after its size, but {wanted} are right for {nodes}");
            return source.refuse(code, format!("{fault}; copy all of it, and nothing else"));
        }
        let mut graph = Self::default();
        let mut bits =
            pairs.iter().flat_map(|byte| (0..6).rev().map(move |at| (byte - GRAPH6_ZERO) >> at & 1));
        for node in 0..nodes {
            graph.add_node(node.to_string());
            for earlier in 0..node {
                if bits.next() == Some(1) {
                    graph.add_edge(earlier, node)?;
                }
            }
        }
        Ok(graph)
    }

    pub(super) fn add_node(&mut self, name: String) -> usize {
        let node = self.nodes.len();
        self.nodes.push(name);
        self.neighbours.push(vec![node]);
        node
    }

    pub(super) fn add_edge(&mut self, from: usize, to: usize) -> Result<()> {
        self.neighbours[from].push(to);
        self.neighbours[to].push(from);
        self.edges += 1;
        check_links(self.nodes.len() + 2 * self.edges)
    }

    /// The puzzle with every light on, or with the start that the options give.
    pub(super) fn draft(self, options: &ReadOptions, states: Option<States>) -> Result<Draft> {
        if self.nodes.is_empty() {
            return Err(Error::input("the graph has no nodes; give at least one"));
        }
        let links = self.neighbours.into_iter().map(|mut lights| {
            lights.sort_unstable();
            lights.dedup();
            lights.into_iter().map(|light| (light, 1)).collect()
        });
        let buttons = self.nodes.iter().cloned().zip(links).collect();
        let states = states.unwrap_or(States::from_zero(2));
        let all_on = Pattern::from_values(vec![states.on(); self.nodes.len()]);
        let shape =
            Shape::wiring(self.nodes, buttons)?.with_light_states(vec![states])?.with_walls(options.walls)?;
        let (start, ignored) = match &options.start {
            Some(list) => {
                wiring::read_states(Source::new(list), &shape).map_err(|error| error.within("the start"))?
            }
            None => (all_on, Vec::new()),
        };
        let aim = (shape.all_off(), Vec::new());
        Ok(Draft { ignored, aim, ..Draft::new(Layout::Built(shape), start) })
    }
}

/// A line of graph6 without its header and margins, unless nothing is left.
pub(super) fn graph6_code(line: &str) -> Option<&str> {
    let line = line.trim();
    Some(line.strip_prefix(GRAPH6_HEADER).unwrap_or(line)).filter(|code| !is_blank(code))
}

fn check_graph6(source: Source, code: &str) -> Result<()> {
    if code.starts_with([':', ';']) || code.starts_with(">>sparse6<<") {
        return source.refuse(code, "this is sparse6, not graph6; convert it with nauty's copyg -g");
    }
    if code.starts_with('&') || code.starts_with(">>digraph6<<") {
        return source.refuse(code, "this is digraph6, not graph6; give a directed graph as a wiring");
    }
    match code.matches(|mark| !('?'..='~').contains(&mark)).next() {
        Some(mark) => source.refuse(
            mark,
            format!("{} is no character of graph6, which has ? to ~; correct it", quoted(mark)),
        ),
        None => Ok(()),
    }
}
