// Scripts of calls, which calls.cpp runs once on a vendor's headers and once on the drop-in.
#pragma once

#include <vector>

namespace calls {

enum class engine {
    xorwow,
    mrg32k3a,
    philox,
    sobol32,
    sobol64,
    // rocRAND 6 alone.
    mrg31k3p,
    lfsr113,
    threefry2x32,
    threefry2x64,
    scrambled_sobol32,
    scrambled_sobol64
};

enum class call {
    // Any state; compared exactly.
    raw,
    uniform,
    uniform_double,
    skip,
    // Pseudo-random states.
    skip_subsequence,
    skip_sequence,
    normal,
    normal2,
    log_normal,
    log_normal2,
    normal_double,
    normal2_double,
    log_normal_double,
    log_normal2_double,
    // Philox.
    raw4,
    uniform4,
    uniform2_double,
    uniform4_double,
    normal4,
    log_normal4,
    normal4_double,
    log_normal4_double,
};

struct step {
    call what;
    unsigned long long distance;
};

// Room for any state.
struct alignas(32) state_bytes {
    unsigned char bytes[544];
};

struct script {
    engine state;
    unsigned long long seed;
    unsigned long long subsequence;
    unsigned long long offset;
    std::vector<step> steps;
    // Halfway through the steps, the state is saved here, or loaded from here.
    state_bytes* checkpoint;
    bool loads;
};

struct result {
    double values[4];
};

// One number from inner_names.hpp, and the line there that gave it.
struct reading {
    int line;
    double tolerance;
    double value;
};

// Each function returns nothing if the installed library lacks what it would call.
#define CALLS_OF(side)                                                                         \
    namespace side {                                                                           \
    std::vector<result> run(const script& s, bool on_device);                                  \
    std::vector<reading> read_inner_names(unsigned long long first, unsigned long long second, \
                                          bool on_device);                                     \
    }
CALLS_OF(vendor)
CALLS_OF(drop_in)

}  // namespace calls
