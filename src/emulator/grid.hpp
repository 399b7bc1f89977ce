#pragma once

#include "emulator/crew.hpp"

namespace gpulab::emulator {

// Runs the blocks in the launch's order, each to its end, except that one which spins gives
// way to later ones, for as many as the GPU would hold at once. The crew may take over.
//
// Throws Halt after a finding that ends the launch, and OverBudget as soon as it is plain that
// the launch will not fit the budget.
void run_grid(Launch& launch, const Budget& budget, Crew& crew);

}  // namespace gpulab::emulator
