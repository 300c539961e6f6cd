// The drop-in in a kernel, against the host.
#pragma once

#include <curand_kernel.h>
#include <hiprand/hiprand_kernel.h>
#include <rocrand/rocrand_kernel.h>

#include "agreement.hpp"

namespace support {

// The three APIs share their code, and the state decides the values.
template <class State>
struct exact_calls {
    HOST_DEVICE wd::array<double, 4> operator()(unsigned id) const {
        State state;
        hiprand_init(0x123456789abcdef, id * 977ULL, id, &state);
        const double raw = hiprand(&state);
        skipahead(id * 12345ULL, &state);
        return {{raw, hiprand_uniform(&state), hiprand_uniform_double(&state),
                 static_cast<double>(hiprand_poisson(&state, id))}};
    }
};

template <class State>
struct rounded_calls {
    HOST_DEVICE wd::array<double, 5> operator()(unsigned id) const {
        State state;
        hiprand_init(id, 0, 0, &state);
        return {{hiprand_normal(&state), hiprand_normal(&state), hiprand_normal2(&state).y,
                 hiprand_log_normal(&state, 0.5f, 0.25f), hiprand_normal_double(&state)}};
    }
};

// Draws of each width from each place in a block, across a carry into the subsequence.
struct philox_fields {
    HOST_DEVICE wd::array<unsigned, 6> operator()(unsigned id) const {
        curandStatePhilox4_32_10_t state;
        curand_init(id, id, id % 4, &state);
        state.ctr.x = state.ctr.y = ~0U - id / 4 % 2;
        const uint4 four = curand4(&state);
        return {{four.x ^ four.w, rocrand2(&state).y, curand(&state), state.ctr.z, state.output.x,
                 state.STATE}};
    }
};

TEST(DropInFieldsOnDevice, GiveTheHostsValues) { EXPECT_TRUE(agrees(philox_fields(), 0, 64)); }

template <class State>
class DropInOnDevice : public testing::Test {};
using drop_in_states =
    testing::Types<curandState, curandStatePhilox4_32_10_t, rocrand_state_mrg32k3a,
                   rocrand_state_mrg31k3p, rocrand_state_threefry4x64_20, hiprandState>;
TYPED_TEST_SUITE(DropInOnDevice, drop_in_states, );

TYPED_TEST(DropInOnDevice, GivesTheHostsValues) {
    EXPECT_TRUE(agrees(exact_calls<TypeParam>(), 0, 512));
    EXPECT_TRUE(agrees(rounded_calls<TypeParam>(), 2e-5));
}

}  // namespace support
