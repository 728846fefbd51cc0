//! The judge's weights, tuned by simultaneous perturbation on random boards under the usual rules.

use super::judge::Weights;

/// For points, while a colour is saved. Its blocks do not count as still to go.
pub const SAVING: Weights = Weights {
    marks: [0.0, 60.0, 170.0],
    width: [2.06, 0.91, 0.53],
    first: [
        [1.76, 1.72, 1.69],    // points so far, with the worth of the saved colour
        [-0.02, -0.08, -0.14], // worth of the saved colour
        [0.02, 0.00, -0.01],   // worth of the other colours
        [0.33, 0.10, -0.13],   // worth of the runner-up
        [-0.13, -0.03, 0.08],  // saved blocks
        [-0.25, -0.13, -0.01], // runner-up blocks
        [-4.02, -4.49, -4.96], // some colour can never go
        [-1.10, -0.99, -0.87], // colours left
        [-0.72, -0.72, -0.72], // singles
        [0.19, 0.14, 0.08],    // singles that touch their colour at a corner
        [-0.35, -0.38, -0.41], // singles in the lowest two rows
        [0.19, 0.20, 0.21],    // upright joins
        [-0.05, -0.04, -0.02], // level joins
        [0.55, 0.48, 0.41],    // upright joins, saved
        [0.24, 0.29, 0.34],    // level joins, saved
        [0.01, 0.04, 0.06],    // blocks just under saved ones
    ],
    second: [
        [1.56, 1.52, 1.48],    // points so far, with the worth of the saved colour
        [0.09, 0.03, -0.04],   // worth of the saved colour
        [-0.04, -0.06, -0.08], // worth of the other colours
        [0.24, 0.01, -0.22],   // worth of the runner-up
        [-0.20, -0.09, 0.01],  // saved blocks
        [-0.17, -0.05, 0.06],  // runner-up blocks
        [-4.58, -5.04, -5.52], // some colour can never go
        [-1.27, -1.16, -1.04], // colours left
        [-0.67, -0.67, -0.67], // singles
        [0.27, 0.22, 0.17],    // singles that touch their colour at a corner
        [-0.13, -0.16, -0.19], // singles in the lowest two rows
        [0.12, 0.13, 0.14],    // upright joins
        [0.00, 0.01, 0.03],    // level joins
        [0.53, 0.46, 0.39],    // upright joins, saved
        [0.16, 0.20, 0.25],    // level joins, saved
        [0.07, 0.09, 0.12],    // blocks just under saved ones
        [0.19, 0.16, 0.13],    // singles one block above or below their colour
        [0.24, 0.26, 0.28],    // singles a knight's move from their colour
        [-0.19, -0.12, -0.05], // singles whose colour is in neither lane beside
        [0.08, 0.08, 0.08],    // saved blocks that touch their colour at a corner
        [-0.07, -0.12, -0.18], // singles under saved blocks
        [0.00, -0.05, -0.09],  // all blocks under saved ones
        [-0.19, -0.24, -0.28], // saved blocks that stand alone
        [-0.11, -0.09, -0.07], // joined runner-up blocks
        [-0.09, -0.11, -0.12], // singles, the saved colour gone
        [0.10, 0.10, 0.10],    // saved blocks in the lowest three rows
        [0.05, 0.05, 0.05],    // runner-up blocks with no lesser colour below
        [0.09, 0.15, 0.22],    // joined blocks after one sweep
        [0.14, 0.08, 0.02],    // joined blocks after two sweeps
        [-0.26, -0.33, -0.39], // saved blocks alone after two sweeps
        [-0.74, -0.47, -0.19], // lanes
        [0.10, 0.11, 0.12],    // blocks with another beside
        [0.29, 0.24, 0.19],    // worth of the saved groups
        [-0.30, -0.32, -0.34], // saved groups
        [0.32, 0.32, 0.32],    // worth of the saved groups after two sweeps
        [-0.22, -0.37, -0.51], // saved groups after two sweeps
        [0.48, 0.60, 0.71],    // worth of the runner-up's groups
        [0.40, 0.40, 0.40],    // pairs of lanes bridged by saved blocks
        [-0.15, -0.09, -0.03], // stretches of lanes that hold a colour
        [0.49, 0.15, -0.19],   // lanes with saved blocks
    ],
};

/// For points, with no colour saved.
pub const FINISHING: Weights = Weights {
    marks: [0.0, 35.0, 120.0],
    width: [0.83, 1.08, 0.26],
    first: [
        [1.41, 1.41, 1.41],    // points so far, with the worth of the saved colour
        [0.00, 0.00, 0.00],    // worth of the saved colour
        [0.10, 0.10, 0.10],    // worth of the other colours
        [0.00, 0.00, 0.00],    // worth of the runner-up
        [0.00, 0.00, 0.00],    // saved blocks
        [-0.02, -0.02, -0.02], // runner-up blocks
        [-4.73, -4.73, -4.73], // some colour can never go
        [-1.12, -1.12, -1.12], // colours left
        [-0.59, -0.59, -0.59], // singles
        [0.18, 0.18, 0.18],    // singles that touch their colour at a corner
        [-0.02, -0.02, -0.02], // singles in the lowest two rows
        [0.28, 0.28, 0.28],    // upright joins
        [0.24, 0.24, 0.24],    // level joins
        [0.00, 0.00, 0.00],    // upright joins, saved
        [0.00, 0.00, 0.00],    // level joins, saved
        [0.00, 0.00, 0.00],    // blocks just under saved ones
    ],
    second: [
        [1.41, 1.41, 1.41],    // points so far, with the worth of the saved colour
        [0.00, 0.00, 0.00],    // worth of the saved colour
        [0.10, 0.10, 0.10],    // worth of the other colours
        [0.00, 0.00, 0.00],    // worth of the runner-up
        [0.00, 0.00, 0.00],    // saved blocks
        [-0.02, -0.02, -0.02], // runner-up blocks
        [-4.73, -4.73, -4.73], // some colour can never go
        [-1.12, -1.12, -1.12], // colours left
        [-0.59, -0.59, -0.59], // singles
        [0.18, 0.18, 0.18],    // singles that touch their colour at a corner
        [-0.02, -0.02, -0.02], // singles in the lowest two rows
        [0.28, 0.28, 0.28],    // upright joins
        [0.24, 0.24, 0.24],    // level joins
        [0.00, 0.00, 0.00],    // upright joins, saved
        [0.00, 0.00, 0.00],    // level joins, saved
        [0.00, 0.00, 0.00],    // blocks just under saved ones
        [0.23, 0.23, 0.23],    // singles one block above or below their colour
        [0.06, 0.06, 0.06],    // singles a knight's move from their colour
        [0.02, 0.02, 0.02],    // singles whose colour is in neither lane beside
        [0.00, 0.00, 0.00],    // saved blocks that touch their colour at a corner
        [0.00, 0.00, 0.00],    // singles under saved blocks
        [0.00, 0.00, 0.00],    // all blocks under saved ones
        [0.00, 0.00, 0.00],    // saved blocks that stand alone
        [-0.07, -0.07, -0.07], // joined runner-up blocks
        [0.00, 0.00, 0.00],    // singles, the saved colour gone
        [0.00, 0.00, 0.00],    // saved blocks in the lowest three rows
        [0.00, 0.00, 0.00],    // runner-up blocks with no lesser colour below
        [0.28, 0.28, 0.28],    // joined blocks after one sweep
        [0.20, 0.20, 0.20],    // joined blocks after two sweeps
        [0.00, 0.00, 0.00],    // saved blocks alone after two sweeps
        [-0.12, -0.12, -0.12], // lanes
        [0.02, 0.02, 0.02],    // blocks with another beside
        [0.00, 0.00, 0.00],    // worth of the saved groups
        [0.00, 0.00, 0.00],    // saved groups
        [0.00, 0.00, 0.00],    // worth of the saved groups after two sweeps
        [0.00, 0.00, 0.00],    // saved groups after two sweeps
        [0.46, 0.46, 0.46],    // worth of the runner-up's groups
        [0.00, 0.00, 0.00],    // pairs of lanes bridged by saved blocks
        [-0.09, -0.09, -0.09], // stretches of lanes that hold a colour
        [0.00, 0.00, 0.00],    // lanes with saved blocks
    ],
};

/// For the fewest blocks left.
pub const CLEARING: Weights = Weights {
    marks: [0.0, 35.0, 120.0],
    width: [1.41, 1.00, 0.50],
    first: [
        [0.00, 0.00, 0.00],    // points so far, with the worth of the saved colour
        [0.00, 0.00, 0.00],    // worth of the saved colour
        [0.00, 0.00, 0.00],    // worth of the other colours
        [0.00, 0.00, 0.00],    // worth of the runner-up
        [0.00, 0.00, 0.00],    // saved blocks
        [0.00, 0.00, 0.00],    // runner-up blocks
        [-5.00, -5.00, -5.00], // some colour can never go
        [-0.80, -0.80, -0.80], // colours left
        [-0.70, -0.70, -0.70], // singles
        [0.15, 0.15, 0.15],    // singles that touch their colour at a corner
        [-0.10, -0.10, -0.10], // singles in the lowest two rows
        [0.40, 0.40, 0.40],    // upright joins
        [0.30, 0.30, 0.30],    // level joins
        [0.00, 0.00, 0.00],    // upright joins, saved
        [0.00, 0.00, 0.00],    // level joins, saved
        [0.00, 0.00, 0.00],    // blocks just under saved ones
    ],
    second: [
        [0.00, 0.00, 0.00],    // points so far, with the worth of the saved colour
        [0.00, 0.00, 0.00],    // worth of the saved colour
        [0.00, 0.00, 0.00],    // worth of the other colours
        [0.00, 0.00, 0.00],    // worth of the runner-up
        [0.00, 0.00, 0.00],    // saved blocks
        [0.00, 0.00, 0.00],    // runner-up blocks
        [-5.00, -5.00, -5.00], // some colour can never go
        [-0.80, -0.80, -0.80], // colours left
        [-0.70, -0.70, -0.70], // singles
        [0.15, 0.15, 0.15],    // singles that touch their colour at a corner
        [-0.10, -0.10, -0.10], // singles in the lowest two rows
        [0.40, 0.40, 0.40],    // upright joins
        [0.30, 0.30, 0.30],    // level joins
        [0.00, 0.00, 0.00],    // upright joins, saved
        [0.00, 0.00, 0.00],    // level joins, saved
        [0.00, 0.00, 0.00],    // blocks just under saved ones
        [0.17, 0.17, 0.17],    // singles one block above or below their colour
        [0.10, 0.10, 0.10],    // singles a knight's move from their colour
        [0.00, 0.00, 0.00],    // singles whose colour is in neither lane beside
        [0.00, 0.00, 0.00],    // saved blocks that touch their colour at a corner
        [0.00, 0.00, 0.00],    // singles under saved blocks
        [0.00, 0.00, 0.00],    // all blocks under saved ones
        [0.00, 0.00, 0.00],    // saved blocks that stand alone
        [0.00, 0.00, 0.00],    // joined runner-up blocks
        [0.00, 0.00, 0.00],    // singles, the saved colour gone
        [0.00, 0.00, 0.00],    // saved blocks in the lowest three rows
        [0.00, 0.00, 0.00],    // runner-up blocks with no lesser colour below
        [0.20, 0.20, 0.20],    // joined blocks after one sweep
        [0.10, 0.10, 0.10],    // joined blocks after two sweeps
        [0.00, 0.00, 0.00],    // saved blocks alone after two sweeps
        [-0.10, -0.10, -0.10], // lanes
        [0.00, 0.00, 0.00],    // blocks with another beside
        [0.00, 0.00, 0.00],    // worth of the saved groups
        [0.00, 0.00, 0.00],    // saved groups
        [0.00, 0.00, 0.00],    // worth of the saved groups after two sweeps
        [0.00, 0.00, 0.00],    // saved groups after two sweeps
        [0.00, 0.00, 0.00],    // worth of the runner-up's groups
        [0.00, 0.00, 0.00],    // pairs of lanes bridged by saved blocks
        [-0.25, -0.25, -0.25], // stretches of lanes that hold a colour
        [0.00, 0.00, 0.00],    // lanes with saved blocks
    ],
};
