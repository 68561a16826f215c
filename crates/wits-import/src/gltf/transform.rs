//! Where a node puts its mesh.

use super::file::Node;

/// Where the three axes go, and then where zero does.
#[derive(Clone, Copy)]
pub struct Transform([[f64; 3]; 4]);

impl Transform {
    pub fn new(shift: Option<[f64; 3]>, turn: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> Self {
        let [x, y, z, w] = turn.unwrap_or([0.0, 0.0, 0.0, 1.0]);
        let axes = [
            [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
            [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
            [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
        ];
        let scale = scale.unwrap_or([1.0; 3]);
        let [x, y, z] = [0, 1, 2].map(|axis| axes[axis].map(|part| part * scale[axis]));
        Self([x, y, z, shift.unwrap_or_default()])
    }

    pub fn of(node: &Node) -> Self {
        match node.matrix {
            Some(matrix) => Self([0, 4, 8, 12].map(|at| [0, 1, 2].map(|row| matrix[at + row]))),
            None => Self::new(node.translation, node.rotation, node.scale),
        }
    }

    /// `inner`, and then this.
    pub fn after(&self, Self([x, y, z, zero]): Self) -> Self {
        Self([self.turn(x), self.turn(y), self.turn(z), self.place(zero)])
    }

    pub fn place(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = self.turn(point);
        [0, 1, 2].map(|axis| turned[axis] + self.0[3][axis])
    }

    fn turn(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        [0, 1, 2].map(|axis| x * self.0[0][axis] + y * self.0[1][axis] + z * self.0[2][axis])
    }

    /// Whether it reverses the winding of faces.
    pub fn mirrors(&self) -> bool {
        let [x, y, z, _] = self.0;
        let term = |a: usize, b: usize, c: usize| x[a] * (y[b] * z[c] - y[c] * z[b]);
        term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0.0
    }
}
