//! A trie of the traces of past runs. Each node asks one read, and branches on its answer.

use super::read::{CardRef, Cue, Read};
use crate::battle::Table;
use crate::battle::rulebook::SiteId;
use crate::battle::table::Spent;
use crate::catalog::Change;

/// With the leaves and changes that go with them, about 5 MiB. A full memo starts again.
const MOST_EDGES: usize = 1 << 17;
const FIRST_EDGES: usize = 1 << 10;
const MOST_CHANGES: usize = 1 << 17;
/// A longer trace would crowd out many that are likelier to come again.
const LONGEST_TRACE: usize = 512;

/// With more edges than this, a site's runs seldom repeat, and its walks miss the processor's cache.
const CROWD: u32 = 3_000;

/// A place in the trie: a read to make, or with none the leaf of that number. Number 0 is nowhere.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    read: Option<Read>,
    number: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    /// The parent's number and the answer; 0 in a free entry.
    key: u64,
    to: Node,
}

#[derive(Clone, Copy, Debug)]
struct Leaf {
    spent: Spent,
    first_change: u32,
    last_change: u32,
}

pub(super) struct Memo {
    roots: Vec<Node>,
    /// By site: its edges, or `None` once it is closed for good.
    shares: Vec<Option<u32>>,
    /// All nodes' edges in one open-addressed table, at most half full, its size a power of two.
    edges: Vec<Edge>,
    edge_count: usize,
    node_count: u32,
    leaves: Vec<Leaf>,
    changes: Vec<(Change, CardRef)>,
}

impl Memo {
    pub fn new(sites: usize) -> Memo {
        let (roots, edges) = (vec![Node::default(); sites], vec![Edge::default(); FIRST_EDGES]);
        let shares = vec![Some(0); sites];
        Memo { roots, shares, edges, edge_count: 0, node_count: 0, leaves: Vec::new(), changes: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.roots.fill(Node::default());
        self.shares.iter_mut().flatten().for_each(|share| *share = 0);
        self.edges.fill(Edge::default());
        self.leaves.clear();
        self.changes.clear();
        (self.edge_count, self.node_count) = (0, 0);
    }

    /// What the script would do here, if it is known. Dice are only used up if it is.
    #[inline(always)]
    pub fn recall(&self, site: SiteId, table: &mut Table, cue: &Cue) -> Option<(Spent, &[(Change, CardRef)])> {
        let seat = table[cue.me].holder;
        let mut dice = table.peek_dice()[seat].clone();
        let mut node = self.roots[site.0 as usize];
        while let Some(read) = node.read {
            node = self.edges[self.find(key(node, read.answer(table, cue, &mut dice)))].to;
        }
        let leaf = self.leaves.get((node.number as usize).wrapping_sub(1))?;
        table.both_dice()[seat] = dice;
        Some((leaf.spent, &self.changes[leaf.first_change as usize..leaf.last_change as usize]))
    }

    /// Whether the site's runs are still to be learnt.
    #[inline]
    pub fn is_open(&self, site: SiteId) -> bool {
        self.shares[site.0 as usize].is_some()
    }

    /// For a site that does well enough without the memo.
    pub fn close_if_crowded(&mut self, site: SiteId) {
        let site = site.0 as usize;
        if self.shares[site].is_some_and(|edges| edges > CROWD) {
            (self.roots[site], self.shares[site]) = (Node::default(), None);
        }
    }

    pub fn learn(&mut self, site: SiteId, reads: &[(Read, i32)], spent: Spent, changes: &[(Change, CardRef)]) {
        if reads.len().max(changes.len()) > LONGEST_TRACE {
            return;
        }
        self.make_room(reads.len(), changes.len());
        let first_change = self.changes.len() as u32;
        self.changes.extend_from_slice(changes);
        self.leaves.push(Leaf { spent, first_change, last_change: self.changes.len() as u32 });

        let root = site.0 as usize;
        if self.roots[root].number == 0 {
            self.roots[root] = self.new_node(reads.first());
        }
        let mut node = self.roots[root];
        for (depth, &(read, answer)) in reads.iter().enumerate() {
            debug_assert_eq!(node.read, Some(read), "the same answers lead a script to the same read");
            if node.read != Some(read) {
                return;
            }
            let key = key(node, answer);
            let entry = self.find(key);
            if self.edges[entry].key == 0 {
                self.edges[entry] = Edge { key, to: self.new_node(reads.get(depth + 1)) };
                self.edge_count += 1;
                self.shares[root].iter_mut().for_each(|share| *share += 1);
            }
            node = self.edges[entry].to;
        }
    }

    /// A node for the next read, or after the last one the newest leaf.
    fn new_node(&mut self, next: Option<&(Read, i32)>) -> Node {
        let Some(&(read, _)) = next else { return Node { read: None, number: self.leaves.len() as u32 } };
        self.node_count += 1;
        Node { read: Some(read), number: self.node_count }
    }

    /// The entry that has `key`, or the free one where it would go.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut entry = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
        loop {
            entry &= self.edges.len() - 1;
            if self.edges[entry].key == key || self.edges[entry].key == 0 {
                return entry;
            }
            entry += 1;
        }
    }

    fn make_room(&mut self, edges: usize, changes: usize) {
        if 2 * (self.edge_count + edges) > MOST_EDGES || self.changes.len() + changes > MOST_CHANGES {
            self.clear();
        }
        // While there is room to grow, a sparser table spares most lookups a second probe.
        while 8 * (self.edge_count + edges) > self.edges.len() && self.edges.len() < MOST_EDGES {
            let larger = vec![Edge::default(); 2 * self.edges.len()];
            for edge in std::mem::replace(&mut self.edges, larger).into_iter().filter(|edge| edge.key != 0) {
                let entry = self.find(edge.key);
                self.edges[entry] = edge;
            }
        }
    }
}

#[inline(always)]
fn key(node: Node, answer: i32) -> u64 {
    u64::from(node.number) << 32 | u64::from(answer as u32)
}
