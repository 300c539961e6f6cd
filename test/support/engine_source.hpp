// One way to build any engine for a thread.
#pragma once

#include <wavedice/sobol_directions.hpp>

#include "kernels.hpp"

namespace support {

template <class Engine>
constexpr bool is_quasi_random = wd::detail::engine_traits<Engine>::is_quasi_random;

// Builds the engine for thread `id`: on subsequence `id`, or for Sobol, `id * stride` points
// further on.
template <class Engine>
struct engine_maker {
    std::uint64_t seed;
    const typename Engine::result_type* directions;
    std::uint64_t stride;
    std::uint64_t offset;

    WAVEDICE_FN Engine operator()(unsigned id) const {
        if constexpr (wd::detail::is_one_of<Engine, wd::owen_sobol32, wd::owen_sobol64>) {
            return Engine(directions, seed, 5, id * stride + offset);
        } else if constexpr (is_quasi_random<Engine>) {
            return Engine(directions, id * stride + offset);
        } else {
            return Engine(seed, id, offset);
        }
    }
};

// Owns the direction numbers of one Sobol dimension, on both the host and the device.
template <class Engine>
class engine_source {
public:
    engine_maker<Engine> host(std::uint64_t stride = 0, std::uint64_t offset = 0) const {
        return {seed, &host_[first], stride, offset};
    }
    engine_maker<Engine> device(std::uint64_t stride = 0, std::uint64_t offset = 0) const {
        return {seed, device_.data() + first, stride, offset};
    }

private:
    using word = typename Engine::result_type;
    static constexpr std::uint64_t seed = 0x0123456789abcdef;
    static constexpr std::size_t dimension = 5;
    static constexpr std::size_t first = dimension * 8 * sizeof(word);

    std::vector<word> host_ = wd::sobol_directions<word>(dimension + 1);
    device_vector<word> device_{host_};
};

template <class Engine>
HOST_DEVICE wd::array<typename Engine::result_type, 8> first_outputs(Engine rng) {
    wd::array<typename Engine::result_type, 8> outputs;
    WAVEDICE_UNROLL
    for (int i = 0; i < 8; ++i) outputs[i] = rng();
    return outputs;
}

}  // namespace support
