//! The linear evaluator's weights. Those for points were tuned by simultaneous perturbation (SPSA) on random 15 x 15
//! boards of five colours, then made greedier to suit wide beams. Those for clearing are untuned round numbers.

use super::features::{EXTRA_FEATURES, QUICK_FEATURES};

/// The weights for one phase of the game. Each row gives a value for the phase's end, middle and start.
pub struct Weights {
    /// The blocks left to remove in this phase at those three points. Rows are interpolated between them.
    pub blocks_to_go: [f32; 3],
    /// The beam's width, as a share of its nominal width.
    pub width: [f32; 3],
    pub quick: [[f32; 3]; QUICK_FEATURES],
    pub full: [[f32; 3]; QUICK_FEATURES + EXTRA_FEATURES],
}

/// For points, while a colour is saved. Its blocks do not count in `blocks_to_go`.
pub const SAVING: Weights = Weights {
    blocks_to_go: [0.0, 60.0, 170.0],
    width: [1.37, 1.19, 0.73],
    quick: [
        [2.67, 2.63, 2.58],    // points so far, with the worth of the saved colour
        [0.02, -0.06, -0.14],  // worth of the saved colour
        [0.12, -0.03, -0.18],  // worth of the other colours
        [0.77, 0.55, 0.32],    // worth of the runner-up
        [-0.37, -0.21, -0.04], // saved blocks
        [-0.14, -0.03, 0.07],  // runner-up blocks
        [-4.02, -4.49, -4.96], // some colour can never go
        [-1.10, -0.99, -0.87], // colours left
        [-0.74, -0.73, -0.72], // singles
        [0.20, 0.22, 0.25],    // singles that touch their colour at a corner
        [-0.28, -0.24, -0.20], // singles in the lowest two rows
        [0.14, 0.19, 0.24],    // upright joins
        [0.03, 0.08, 0.14],    // level joins
        [1.10, 1.08, 1.06],    // upright joins, saved
        [0.72, 0.71, 0.70],    // level joins, saved
        [-0.02, 0.03, 0.07],   // blocks just under saved ones
    ],
    full: [
        [2.31, 2.26, 2.21],    // points so far, with the worth of the saved colour
        [-0.02, -0.10, -0.18], // worth of the saved colour
        [0.06, -0.09, -0.24],  // worth of the other colours
        [0.95, 0.72, 0.49],    // worth of the runner-up
        [-0.38, -0.22, -0.06], // saved blocks
        [0.01, 0.12, 0.22],    // runner-up blocks
        [-4.58, -5.04, -5.52], // some colour can never go
        [-1.27, -1.16, -1.04], // colours left
        [-0.59, -0.58, -0.57], // singles
        [0.38, 0.40, 0.43],    // singles that touch their colour at a corner
        [0.03, 0.07, 0.11],    // singles in the lowest two rows
        [0.13, 0.18, 0.23],    // upright joins
        [0.03, 0.09, 0.15],    // level joins
        [0.99, 0.97, 0.96],    // upright joins, saved
        [0.63, 0.61, 0.60],    // level joins, saved
        [0.07, 0.11, 0.15],    // blocks just under saved ones
        [0.33, 0.30, 0.27],    // singles one block above or below their colour
        [0.23, 0.28, 0.32],    // singles a knight's move from their colour
        [-0.27, -0.17, -0.08], // singles whose colour is in neither lane beside
        [-0.03, 0.07, 0.17],   // saved blocks that touch their colour at a corner
        [-0.09, -0.19, -0.29], // singles under saved blocks
        [0.04, 0.00, -0.04],   // all blocks under saved ones
        [0.09, -0.04, -0.18],  // saved blocks that stand alone
        [-0.04, -0.07, -0.09], // joined runner-up blocks
        [0.02, 0.05, 0.07],    // singles, the saved colour gone
        [-0.08, -0.14, -0.20], // saved blocks in the lowest three rows
        [0.18, 0.14, 0.09],    // runner-up blocks with no lesser colour below
        [0.24, 0.30, 0.36],    // joined blocks after one sweep
        [0.19, 0.16, 0.13],    // joined blocks after two sweeps
        [-0.10, -0.35, -0.61], // saved blocks alone after two sweeps
        [-0.82, -0.54, -0.26], // lanes
        [0.20, 0.21, 0.22],    // blocks with another beside
        [0.56, 0.59, 0.61],    // worth of the saved groups
        [-0.36, -0.35, -0.33], // saved groups
        [0.74, 0.79, 0.83],    // worth of the saved groups after two sweeps
        [0.01, -0.43, -0.88],  // saved groups after two sweeps
        [0.44, 0.79, 1.14],    // worth of the runner-up's groups
        [0.72, 0.55, 0.38],    // pairs of lanes bridged by saved blocks
        [-0.20, -0.14, -0.08], // stretches of lanes that hold a colour
        [0.16, -0.28, -0.72],  // lanes with saved blocks
    ],
};

/// For points, with no colour saved.
pub const FINISHING: Weights = constant(0, [0.81, 0.90, 0.12]);
/// For the fewest blocks left.
pub const CLEARING: Weights = constant(1, [1.41, 1.00, 0.50]);

/// Weights that stay the same throughout the game, and that the quick and the full evaluation share.
const fn constant(column: usize, width: [f32; 3]) -> Weights {
    let (mut full, mut row) = ([[0.0; 3]; QUICK_FEATURES + EXTRA_FEATURES], 0);
    while row < full.len() {
        full[row] = [CONSTANT[row][column]; 3];
        row += 1;
    }
    Weights { blocks_to_go: [0.0, 35.0, 120.0], width, quick: *full.first_chunk().unwrap(), full }
}

/// The columns are for `FINISHING` and for `CLEARING`.
const CONSTANT: [[f32; 2]; QUICK_FEATURES + EXTRA_FEATURES] = [
    [1.41, 0.00],   // points so far, with the worth of the saved colour
    [0.00, 0.00],   // worth of the saved colour
    [0.10, 0.00],   // worth of the other colours
    [0.00, 0.00],   // worth of the runner-up
    [0.00, 0.00],   // saved blocks
    [-0.02, 0.00],  // runner-up blocks
    [-4.73, -5.00], // some colour can never go
    [-1.12, -0.80], // colours left
    [-0.59, -0.70], // singles
    [0.18, 0.15],   // singles that touch their colour at a corner
    [-0.02, -0.10], // singles in the lowest two rows
    [0.28, 0.40],   // upright joins
    [0.24, 0.30],   // level joins
    [0.00, 0.00],   // upright joins, saved
    [0.00, 0.00],   // level joins, saved
    [0.00, 0.00],   // blocks just under saved ones
    [0.23, 0.17],   // singles one block above or below their colour
    [0.06, 0.10],   // singles a knight's move from their colour
    [0.02, 0.00],   // singles whose colour is in neither lane beside
    [0.00, 0.00],   // saved blocks that touch their colour at a corner
    [0.00, 0.00],   // singles under saved blocks
    [0.00, 0.00],   // all blocks under saved ones
    [0.00, 0.00],   // saved blocks that stand alone
    [-0.07, 0.00],  // joined runner-up blocks
    [0.00, 0.00],   // singles, the saved colour gone
    [0.00, 0.00],   // saved blocks in the lowest three rows
    [0.00, 0.00],   // runner-up blocks with no lesser colour below
    [0.28, 0.20],   // joined blocks after one sweep
    [0.20, 0.10],   // joined blocks after two sweeps
    [0.00, 0.00],   // saved blocks alone after two sweeps
    [-0.12, -0.10], // lanes
    [0.02, 0.00],   // blocks with another beside
    [0.00, 0.00],   // worth of the saved groups
    [0.00, 0.00],   // saved groups
    [0.00, 0.00],   // worth of the saved groups after two sweeps
    [0.00, 0.00],   // saved groups after two sweeps
    [0.46, 0.00],   // worth of the runner-up's groups
    [0.00, 0.00],   // pairs of lanes bridged by saved blocks
    [-0.09, -0.25], // stretches of lanes that hold a colour
    [0.00, 0.00],   // lanes with saved blocks
];
