//! Builds the graph from its sorted paths, sharing each list of children that occurs again.

use rustc_hash::FxHashMap;

use super::Node;

/// A path's arcs after its first, five bits each from the top: 0 ends it, and 1 is the turn.
type Path = u128;

pub fn nodes(words: &[&str]) -> Vec<Node> {
    let mut builder = Builder::default();
    // One first letter at a time, which keeps few paths in memory and leaves room for 25 more arcs.
    let mut root = Node { arcs: 0, first_child: 0 };
    let mut children = Vec::new();
    for first in 1..=26 {
        let mut paths = Vec::new();
        for word in words.iter().map(|word| word.as_bytes()) {
            let starts = (0..word.len()).filter(|&place| word[place] & 0x1f == first);
            paths.extend(starts.map(|place| path(&word[..place], &word[place + 1..])));
        }
        if !paths.is_empty() {
            paths.sort_unstable();
            paths.dedup();
            root.arcs |= 1 << first;
            children.push(builder.node(&paths, 0));
        }
    }
    root.first_child = builder.nodes.len() as u32;
    [builder.nodes, children, vec![root]].concat()
}

fn path(before: &[u8], after: &[u8]) -> Path {
    let arc = |letter: &u8| (letter & 0x1f) + 1;
    let turn = (!after.is_empty()).then_some(Node::TURN + 1);
    let arcs = before.iter().rev().map(arc).chain(turn).chain(after.iter().map(arc));
    arcs.enumerate().fold(0, |path, (depth, arc)| path | Path::from(arc) << (123 - 5 * depth))
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    known: FxHashMap<Box<[Node]>, u32>,
    /// The children so far of every node that is being built.
    pending: Vec<Node>,
}

impl Builder {
    /// `paths` agree in their first `depth` arcs.
    fn node(&mut self, paths: &[Path], depth: u32) -> Node {
        let arc = |path: &Path| (path << (5 * depth) >> 123) as u32;
        let (mut arcs, own) = (0, self.pending.len());
        for group in paths.chunk_by(|one, other| arc(one) == arc(other)) {
            match arc(&group[0]) {
                0 => arcs |= Node::COMPLETE,
                found => {
                    arcs |= 1 << (found - 1);
                    let child = self.node(group, depth + 1);
                    self.pending.push(child);
                }
            }
        }
        let children = &self.pending[own..];
        let first_child = self.known.get(children).copied().unwrap_or_else(|| {
            let first = self.nodes.len() as u32;
            self.nodes.extend(children);
            self.known.insert(children.into(), first);
            first
        });
        self.pending.truncate(own);
        Node { arcs, first_child }
    }
}
