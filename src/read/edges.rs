//! A graph as a list of its edges: two names on a line are an edge, and one is a node.

use std::collections::HashMap;

use super::graph::Graph;
use super::grid::{CLOSING, OPENING};
use super::source::{Source, number, offset, quoted};
use super::wiring::{self, check_names};
use crate::error::Result;
use crate::message::{Message, message};

pub(super) fn read(source: Source, notes: &mut Vec<Message>) -> Result<Graph> {
    let mut lines = source.lines().filter(|line| !is_comment(line)).peekable();
    let labels = lines.next_if(|line| is_labels(line));
    notes.extend(labels.map(|labels| format!("skipped line {} as labels", source.line_of(labels)).into()));
    notes.extend(doubt_on_counts(source, lines.clone()).or_else(|| doubt_on_head(source, lines.clone())));
    let (mut graph, mut nodes, mut numbers) = (Graph::default(), Vec::new(), HashMap::new());
    let mut joined_name = None;
    for line in lines {
        let mut ends = Vec::new();
        for name in edge(source, line)? {
            check_node(source, line, name)?;
            ends.push(*numbers.entry(name).or_insert_with(|| {
                nodes.push(name);
                graph.add_node(name.into())
            }));
        }
        match ends[..] {
            [from, to] => graph.add_edge(from, to)?,
            _ if line.contains(['-', '>', ':', '–']) => joined_name = joined_name.or(Some(line)),
            _ => {}
        }
        check_names(nodes.len())?;
    }
    if let Some(line) = joined_name {
        let (at, name) = (source.line_of(line), quoted(line.trim()));
        notes.push(message!("line {at}: read {name} as one node; write an edge as two names, like a b"));
    }
    notes.extend(doubt_on_case(source, &nodes));
    Ok(graph)
}

/// Whether a line of an edge list names nothing.
pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('%') || wiring::names(line).next().is_none()
}

/// The head of a table of edges, as pandas and Gephi write it.
fn is_labels(line: &str) -> bool {
    let names: Vec<String> = wiring::names(line).take(2).map(str::to_lowercase).collect();
    names == ["source", "target"] || names == ["from", "to"]
}

/// A warning if the first line could be `NODES EDGES`, as contest problems have it.
fn doubt_on_counts<'a>(source: Source, mut lines: impl Iterator<Item = &'a str> + Clone) -> Option<Message> {
    let first = lines.next()?;
    let [Some(nodes), Some(edges)] = wiring::names(first).map(number).collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_node = |name| number(name).is_some_and(|node| node <= nodes);
    let fits = lines.clone().count() == edges && lines.flat_map(wiring::names).all(is_node);
    let line = source.line_of(first);
    fits.then(|| message!("read line {line} as an edge; if it counts the nodes and the edges, remove it"))
}

/// A warning if no other line names what the first does, so that it may be a title, labels or a count.
fn doubt_on_head<'a>(source: Source, mut lines: impl Iterator<Item = &'a str> + Clone) -> Option<Message> {
    let first = lines.next()?;
    let own: Vec<&str> = wiring::names(first).take(2).collect();
    let is_edge = |line| wiring::names(line).nth(1).is_some();
    let heads_edges = lines.clone().take(2).filter(|line| is_edge(line)).count() == 2;
    let is_apart = heads_edges && !lines.flat_map(wiring::names).any(|name| own.contains(&name));
    is_apart.then(|| {
        let (line, shown) = (source.line_of(first), quoted(first.trim()));
        message!("line {line}: read {shown} as a part of the graph that nothing joins; if it is a title, labels or a count, remove it")
    })
}

/// A warning on the first node that differs from an earlier one only in letter case.
fn doubt_on_case(source: Source, nodes: &[&str]) -> Option<Message> {
    let mut spellings = HashMap::new();
    let (node, twin) =
        nodes.iter().find_map(|node| Some((node, spellings.insert(node.to_lowercase(), node)?)))?;
    let (line, node, twin) = (source.line_of(node), quoted(node), quoted(twin));
    Some(message!(
        "line {line}: read {node} as a node of its own; it differs from {twin} only in letter case"
    ))
}

/// Refuses a piece of `(0, 1)`, `a: b` or `graph {`, which would make a node of its own.
fn check_node(source: Source, line: &str, name: &str) -> Result<()> {
    let is_piece = name.ends_with(':') || name.matches(OPENING).count() != name.matches(CLOSING).count();
    if is_piece && !wiring::is_quoted(line, name) {
        let fix = "write an edge as two bare names, like a b, or put the name in double quotes";
        return source.refuse(name, format!("{} looks like no node's name; {fix}", quoted(name)));
    }
    Ok(())
}

/// Whether the text is an edge's attributes, as networkx writes them, with no weight among them.
fn is_unweighted(data: &str) -> bool {
    data.starts_with('{') && data.contains('}') && !data.contains("weight")
}

/// A line's one or two nodes. What follows them is refused if it could change the puzzle.
fn edge<'a>(source: Source, line: &'a str) -> Result<Vec<&'a str>> {
    let mut names: Vec<&str> = wiring::names(line).take(4).collect();
    if let [_, "-" | "--", _, ..] = names[..] {
        names.remove(1);
    }
    match names[..] {
        [_, arrow @ ("->" | "→"), ..] => {
            source.refuse(arrow, "an edge has no direction; remove the arrow, or give the puzzle as a wiring")
        }
        [_] | [_, _] => Ok(names),
        [from, to, weight] if weight.parse() == Ok(1.0) => Ok(vec![from, to]),
        [from, to, data, ..] if is_unweighted(&line[offset(line, data)..]) => Ok(vec![from, to]),
        _ => source.refuse(
            names[2],
            "an edge is two names, with no weight; remove the rest, put a name of several words in double \
             quotes, or give steps in a wiring, like a -> a b*2",
        ),
    }
}
