//! The clusters of a grid, and the numbers of the gates between them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cluster::{Cluster, RIGHT, TOP};
use super::window::{Tree, Window};
use crate::grid::{Cell, Grid};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Graph {
    pub cluster_size: usize,
    /// Clusters in a row.
    pub across: usize,
    /// Row by row.
    pub clusters: Vec<Arc<Cluster>>,
    /// The number of the first gate on each cluster's left and top borders, and then of all gates.
    pub first_gate: Vec<[u32; 2]>,
    /// The lowest cost of an open cell, which scales the search's estimate.
    pub cheapest: u8,
}

impl Graph {
    pub fn new(grid: &Grid, cluster_size: usize) -> Self {
        let [across, down] =
            [grid.columns(), grid.rows()].map(|cells| cells.div_ceil(cluster_size));
        let mut graph = Self {
            cluster_size,
            across,
            clusters: Vec::new(),
            first_gate: Vec::new(),
            cheapest: 1,
        };
        let (mut made, mut tree) = (BTreeMap::new(), Tree::default());
        for index in 0..across * down {
            let entry = made.entry(Window::new(grid, graph.corner(index), cluster_size));
            let cluster =
                entry.or_insert_with_key(|key| Arc::new(Cluster::new(key.clone(), &mut tree)));
            graph.clusters.push(Arc::clone(cluster));
        }
        graph.number_gates();
        graph
    }

    /// Remakes those of the clusters whose cells have changed, and counts them.
    pub fn mend(&mut self, grid: &Grid, suspects: &[usize]) -> usize {
        let (mut remade, mut tree) = (0, Tree::default());
        for &index in suspects {
            let window = Window::new(grid, self.corner(index), self.cluster_size);
            if window != self.clusters[index].window {
                self.clusters[index] = Arc::new(Cluster::new(window, &mut tree));
                remade += 1;
            }
        }
        if remade > 0 {
            self.number_gates();
        }
        remade
    }

    fn number_gates(&mut self) {
        self.first_gate.clear();
        self.cheapest = u8::MAX;
        let mut gates = 0;
        for cluster in &self.clusters {
            self.first_gate.push([gates, gates + u32::from(cluster.first_gate[TOP])]);
            gates += u32::from(cluster.first_gate[RIGHT]);
            self.cheapest = self.cheapest.min(cluster.cheapest);
        }
        self.first_gate.push([gates; 2]);
    }

    pub fn gates(&self) -> usize {
        self.first_gate[self.clusters.len()][0] as usize
    }

    /// The cluster that holds a cell, and the cell counted from that cluster's corner.
    pub fn locate(&self, cell: Cell) -> (usize, Cell) {
        let [x, z] = cell.map(|along| along as usize / self.cluster_size);
        (z * self.across + x, cell.map(|along| along % self.cluster_size as i32))
    }

    /// A cluster's first cell.
    #[inline]
    pub fn corner(&self, index: usize) -> Cell {
        let (index, across) = (index as u32, self.across as u32);
        [index % across, index / across].map(|along| along as i32 * self.cluster_size as i32)
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} clusters, {} gates", self.clusters.len(), self.gates())
    }
}
