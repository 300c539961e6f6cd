// fill.hpp without the CPU back end, for files that fill only on a GPU.
#pragma once

#include "fill/generator.hpp"
#include "fill/gpu/back_end.hpp"
#include "fill/sample_logits.hpp"
#include "wavedice.hpp"
