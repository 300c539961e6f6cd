// Fills whole arrays, on the CPU or on a GPU. wavedice::gpu exists in files that can launch
// kernels.
#pragma once

#include "detail/platform/runtime.hpp"
#include "fill/cpu/back_end.hpp"
#include "fill/generator.hpp"
#include "fill/sample_logits.hpp"
#include "wavedice.hpp"

#if defined(WAVEDICE_LAUNCHES_KERNELS)
#include "fill/gpu/back_end.hpp"
#endif
