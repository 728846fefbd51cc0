//! Picks the mask type and the evaluator for a run of the beam.

use super::beam::Beam;
use super::linear::LinearEvaluator;
use super::mask::{CompactJob, CompactMask, Mask, Mask32, Mask64, Mask128};
use super::mask16::Mask16;
use super::network::NetworkEvaluator;
use super::run::{Outcome, Run};
use crate::engines::work_budget::WorkBudget;

/// Runs the beam on the smallest mask that holds the position.
pub fn run_beam(run: &Run, budget: &mut WorkBudget) -> Outcome {
    match run.problem.side {
        side if side <= Mask16::SIDE => on_fastest_mask((run, budget)),
        side if side <= Mask32::SIDE => run_linear::<Mask32>(run, budget),
        side if side <= Mask64::SIDE => run_linear::<Mask64>(run, budget),
        _ => run_linear::<Mask128>(run, budget),
    }
}

pub fn run_linear<M: Mask>(run: &Run, budget: &mut WorkBudget) -> Outcome {
    Beam::<M, _>::run(run, LinearEvaluator::new(&run.plan, run.problem), budget)
}

/// Runs the job on AVX2 registers if this processor has them.
pub fn on_fastest_mask<Job: CompactJob>(job: Job) -> Job::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::engines::simd::Avx2::detect() {
        return super::avx2::run(avx2, job);
    }
    job.on::<Mask16>()
}

impl CompactJob for (&Run<'_>, &mut WorkBudget) {
    type Output = Outcome;

    fn on<M: CompactMask>(self) -> Outcome {
        let (run, budget) = self;
        if let Some(network) = run.plan.network {
            Beam::<M, _>::run(run, NetworkEvaluator::new(network, &run.plan, run.work), budget)
        } else {
            run_linear::<M>(run, budget)
        }
    }
}
