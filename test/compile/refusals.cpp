// Each template must fail with its own message. CASE names the one to instantiate.
#include <random>

#include <wavedice/fill.hpp>

struct no_inverse : wavedice::fixed_cost_distribution<no_inverse, unsigned, 1> {
    static wavedice::array<unsigned, 1> transform(wavedice::array<unsigned, 1> words) {
        return words;
    }
};

template <class Engine = wavedice::sobol32>
void sobol_without_inverse() {
    Engine rng{};
    no_inverse()(rng);
}

template <class Engine = std::ranlux24>
void narrow_engine() {
    Engine rng;
    wavedice::normal_distribution<>()(rng);
}

template <class Memory = wavedice::device_memory>
void table_in_wrong_memory(const wavedice::discrete_distribution<Memory>* table = nullptr,
                           unsigned* out = nullptr) {
    wavedice::fill(wavedice::cpu{}, wavedice::stream<>(1), *table, out, 1);
}

template <class T = wavedice::half>
void narrowing_fill(T* out = nullptr) {
    wavedice::fill(wavedice::cpu{}, wavedice::stream<>(1),
                   wavedice::uniform_real_distribution<float>(), out, 1);
}

template <class T = float>
void lossy_parameters(const T* lows = nullptr) {
    wavedice::per_element<wavedice::uniform_int_distribution<int>>(lows, 3)[0];
}

template <class Engine = wavedice::owen_sobol32>
void sobol_with_rejection() {
    Engine rng{};
    wavedice::gamma_distribution<>()(rng);
}

template <class Distribution = wavedice::gamma_distribution<>>
void inverse_transform_without_inverse() {
    wavedice::inverse_transform_distribution<Distribution>();
}

template <class Bits = std::uint16_t>
void too_few_bits() {
    wavedice::stochastic_round<wavedice::bfloat16>(1.0f, Bits{5});
}

// A floating-point number is rejected as a seed, a subsequence or a label. It is allowed as an
// offset or a count, such as 1e9.
template <class... Types>
constexpr bool take_only_integers =
    ((std::is_constructible_v<Types, int, char, double> &&
      !std::is_constructible_v<Types, double> && !std::is_constructible_v<Types, int, float> &&
      !std::is_constructible_v<Types, wavedice::half>) &&
     ...);
static_assert(take_only_integers<wavedice::philox4x32, wavedice::threefry2x64, wavedice::mwc128x,
                                 wavedice::xorwow, wavedice::mrg32k3a, wavedice::taus_lcg,
                                 wavedice::lfsr113, wavedice::stream<>, wavedice::generator<>>);
static_assert(!std::is_constructible_v<wavedice::owen_sobol32, const std::uint32_t*, double, int>);
static_assert(!std::is_constructible_v<wavedice::owen_sobol_stream<std::uint32_t>,
                                       const std::uint32_t*, int, double>);

template <class Label = double>
void real_label() {
    wavedice::stream<>(1).fold_in(Label{1});
}

template <class Seed = double>
void real_reseeding() {
    wavedice::mwc128x(1).seed(Seed{1});
}

template <class T = float>
void vectors_into_floats(T* out = nullptr) {
    wavedice::fill(wavedice::cpu{}, wavedice::stream<>(1), wavedice::sphere_distribution<float>(),
                   out, 1);
}

template <class T = wavedice::array<float, 3>>
void floats_into_vectors(T* out = nullptr) {
    wavedice::fill(wavedice::cpu{}, wavedice::stream<>(1), wavedice::normal_distribution<float>(),
                   out, 1);
}

template <class Engine = wavedice::sobol32>
void sphere_from_one_dimension() {
    Engine rng{};
    wavedice::sphere_distribution<>()(rng);
}

template <class Engine = wavedice::keyed>
void keyed_stream() {
    wavedice::stream<Engine>(1).engine();
}

template <class Engine = wavedice::philox4x32>
void engine_pointer(Engine* rng = nullptr) {
    wavedice::normal_distribution<>()(rng);
}

struct plain_state {
    unsigned words[6];
};

template <class State = plain_state>
void vendor_state(State state = {}) {
    wavedice::gamma_distribution<>()(state);
}

#if defined(MTGP32)
#include <curand_kernel.h>
curandStateMtgp32_t* states;
#elif defined(CASE)
int main() { CASE(); }
#endif
