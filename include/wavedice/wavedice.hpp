// Everything that a kernel calls. Tables and the GPU runtime have headers of their own.
#pragma once

#include <wavedice/distribution/bernoulli.hpp>
#include <wavedice/distribution/bits.hpp>
#include <wavedice/distribution/discrete.hpp>
#include <wavedice/distribution/exponential.hpp>
#include <wavedice/distribution/lognormal.hpp>
#include <wavedice/distribution/normal.hpp>
#include <wavedice/distribution/poisson.hpp>
#include <wavedice/distribution/uniform_int.hpp>
#include <wavedice/distribution/uniform_real.hpp>
#include <wavedice/draw.hpp>
#include <wavedice/engine/mrg32k3a.hpp>
#include <wavedice/engine/mwc128x.hpp>
#include <wavedice/engine/philox4x32.hpp>
#include <wavedice/engine/taus_lcg.hpp>
#include <wavedice/engine/xorwow.hpp>
#include <wavedice/half.hpp>
#include <wavedice/quasi/sobol.hpp>
