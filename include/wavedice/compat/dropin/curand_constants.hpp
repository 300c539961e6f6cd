// The constants that cuRAND's kernel header defines.
#pragma once

#define CURAND_2POW32 0x1p32f
#define CURAND_2POW32_DOUBLE 0x1p32
#define CURAND_2POW32_INV 0x1p-32f
#define CURAND_2POW32_INV_DOUBLE 0x1p-32
#define CURAND_2POW53_INV_DOUBLE 0x1p-53
#define CURAND_PI_DOUBLE 0x1.921fb54442d18p1
#define CURAND_2PI 0x1.921fb6p2f
#define CURAND_2PI_DOUBLE 0x1.921fb54442d18p2
#define CURAND_2POW32_INV_2PI 0x1.921fb6p-30f
#define CURAND_2POW53_INV_2PI_DOUBLE 0x1.921fb54442d18p-51
#define CURAND_SQRT2 (-0x1.6a09e6p0f)  // negative in cuRAND too
#define CURAND_SQRT2_DOUBLE (-0x1.6a09e667f3bcdp0)
#define MRG32K3A_NORM (::wavedice::compat::mrg_unit<::wavedice::mrg32k3a>)

// Values of a boxmuller_flag.
#define EXTRA_FLAG_NORMAL 1
#define EXTRA_FLAG_LOG_NORMAL 2
