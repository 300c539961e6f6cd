// Every engine's name and maximum size in bytes. Adding a line here adds the engine to all typed
// tests and, if it is pseudo-random, to tools/quality/raw_stream.cpp.
#pragma once

#define FOR_EACH_PSEUDO_RANDOM_ENGINE(X) \
    X(philox4x32, 48)                    \
    X(mwc128x, 16)                       \
    X(xorwow, 24)                        \
    X(mrg32k3a, 24)                      \
    X(taus_lcg, 16)                      \
    X(mrg31k3p, 24)                      \
    X(lfsr113, 16)                       \
    X(threefry2x32, 24)                  \
    X(threefry2x64, 40)                  \
    X(threefry4x32, 40)                  \
    X(threefry4x64, 72)

#define FOR_EACH_QUASI_RANDOM_ENGINE(X) \
    X(sobol32, 24)                      \
    X(sobol64, 24)                      \
    X(owen_sobol32, 32)                 \
    X(owen_sobol64, 56)
