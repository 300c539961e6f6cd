// Times CPU fills, draws and `at`, against Random123, the standard library and memset.
#include "host_fills.hpp"

#include <cstring>
#include <numeric>
#include <random>

#include <Random123/philox.h>

#include <wavedice/discrete_table.hpp>
#include <wavedice/fill.hpp>
#include <wavedice/sobol_directions.hpp>

#include "samplers.hpp"

namespace bench {
namespace {

namespace wd = wavedice;

constexpr const char* one_by_one = "One value at a time";

template <class Distribution>
auto standard(Distribution distribution) {
    return
        [distribution, engine = std::mt19937()](std::uint32_t, auto* out, std::size_t n) mutable {
            for (std::size_t k = 0; k < n; ++k)
                out[k] = static_cast<std::decay_t<decltype(*out)>>(distribution(engine));
        };
}

template <class Engine, class Distribution>
auto loop_of_draws(Distribution distribution) {
    return [=](std::uint32_t seed, auto* out, std::size_t n) {
        Engine rng(seed);
        Distribution own = distribution;
        for (std::size_t k = 0; k < n; ++k) out[k] = own(rng);
    };
}

template <class Engine, class Distribution>
auto filler(Distribution distribution, wd::cpu where) {
    return [=](std::uint32_t seed, auto* out, std::size_t n) {
        wd::fill(where, wd::stream<Engine>(seed), distribution, out, n);
    };
}

// Where a value has a private stream, the engine makes no difference.
template <class Distribution>
void add_ours(const char* table, const std::string& row, Distribution distribution,
              fill_size size) {
    using T = typename Distribution::result_type;
    add_fill<T>(table, row, "wavedice", size.elements,
                filler<wd::philox4x32>(distribution, {size.threads}));
    if constexpr (Distribution::words_in != 0)
        add_fill<T>(table, row, "wavedice mwc128x", size.elements,
                    filler<wd::mwc128x>(distribution, {size.threads}));
}

template <class Distribution, class... Peer>
void add_sampler(const std::string& name, Distribution distribution, const Peer&... peer) {
    using T = typename Distribution::result_type;
    constexpr std::size_t n = cached_elements;
    (add_fill<T>(in_cache, name, "`<random>`", n, standard(peer)), ...);
    add_ours(in_cache, name, distribution, {n});

    if constexpr (sizeof...(Peer) > 0) {
        add_fill<T>(one_by_one, name, "`<random>`", n, standard(peer...));
        add_fill<T>(one_by_one, name, "wavedice mwc128x", n,
                    loop_of_draws<wd::mwc128x>(distribution));
        add_fill<T>(one_by_one, name, "wavedice `at`", n,
                    [=](std::uint32_t seed, T* out, std::size_t count) {
                        for (std::size_t k = 0; k < count; ++k)
                            out[k] = wd::at(wd::stream<>(seed), distribution, k);
                    });
    }
}

template <class Distribution>
void add_sizes(const std::string& name, Distribution distribution) {
    using T = typename Distribution::result_type;
    for (const fill_size size : sizes) {
        if (size.threads == 1)
            add_fill<T>(by_size, size.row(name), "our Philox in a loop", size.elements,
                        loop_of_draws<wd::philox4x32>(distribution));
        add_ours(by_size, size.row(name), distribution, size);
    }
    for (const fill_size size : largest_sizes) {
        add_fill<T>(out_of_cache, size.row(name), "`memset`", size.elements,
                    [=](std::uint32_t seed, T* out, std::size_t n) {
                        share_out(size.threads, out, n, [=](int, T* share, std::size_t count) {
                            std::memset(share, static_cast<int>(seed), count * sizeof(T));
                        });
                    });
        add_ours(out_of_cache, size.row(name), distribution, size);
    }
}

template <class Distribution>
void add_sobol(const std::string& name, Distribution distribution) {
    static const auto directions = wd::sobol_directions<std::uint32_t>(1000);
    for (const std::uint32_t dimensions : sobol_dimensions) {
        const auto add = [&](const char* column, auto points) {
            add_fill<float>(quasi_random, sobol_row(name, dimensions), column, sobol_elements,
                            [=](std::uint32_t seed, float* out, std::size_t n) {
                                wd::fill(wd::cpu{}, points.after(seed % 1024 * n), distribution,
                                         out, n / dimensions);
                            });
        };
        add("wavedice", wd::sobol_stream(directions.data(), dimensions));
        add("wavedice Owen", wd::owen_sobol_stream(directions.data(), dimensions, 1));
    }
}

void add_random123(const char* table, const std::string& row, fill_size size) {
    add_fill<std::uint32_t>(
        table, row, "Random123", size.elements,
        [=](std::uint32_t seed, std::uint32_t* out, std::size_t n) {
            share_out(size.threads, out, n,
                      [=](int thread, std::uint32_t* share, std::size_t count) {
                          for (std::uint32_t block = 0; block < count / 4; ++block) {
                              const auto words = r123::Philox4x32()(
                                  {{block, 0, 0, 0}}, {{seed, static_cast<std::uint32_t>(thread)}});
                              std::memcpy(share + std::size_t{4} * block, &words, sizeof(words));
                          }
                      });
        });
}

}  // namespace

void register_fills() {
    static const auto weights = sampler_weights();
    for_each_sampler(weights.data(), [](auto... row) { add_sampler(row...); });

    static const std::vector<double> shares(weights.begin(), weights.end());
    static const wd::discrete_table table(shares.data(), shares.size());
    add_sampler("discrete of 8", table.distribution(),
                std::discrete_distribution<std::uint32_t>(shares.begin(), shares.end()));

    const auto add_tensor = [](const char* row, auto source) {
        add_fill<int>(in_cache, row, "wavedice", cached_elements,
                      filler<wd::philox4x32>(source, {}));
        add_fill<int>(in_cache, row, "wavedice mwc128x", cached_elements,
                      filler<wd::mwc128x>(source, {}));
    };
    static const auto rates = tensor<double>(100);
    static const auto chances = tensor<float>(1);
    add_tensor("poisson, a tensor of rates",
               wd::per_element<wd::poisson_distribution<int>>(rates.data()));
    add_tensor("bernoulli, a tensor of p",
               wd::per_element<wd::bernoulli_distribution<float>>(chances.data()));
    add_sobol("uniform", wd::uniform_real_distribution<float>());
    add_sobol("normal", wd::normal_distribution<float>());

    constexpr std::size_t items = 100'003;
    add_fill<std::uint32_t>(in_cache, "permutation", "`<random>`", items,
                            [](std::uint32_t seed, std::uint32_t* out, std::size_t n) {
                                std::iota(out, out + n, 0);
                                std::shuffle(out, out + n, std::mt19937(seed));
                            });
    add_fill<std::uint32_t>(in_cache, "permutation", "wavedice", items,
                            [](std::uint32_t seed, std::uint32_t* out, std::size_t n) {
                                wd::fill(wd::cpu{}, wd::permutation(wd::stream<>(seed), n), out, n);
                            });

    add_sizes("bits", wd::bits_distribution<>());
    add_sizes("uniform", wd::uniform_real_distribution<float>(-1, 3));
    add_sizes("normal", wd::normal_distribution<float>());
    add_random123(in_cache, "bits", {cached_elements});
    for (const fill_size size : sizes) add_random123(by_size, size.row("bits"), size);
}

}  // namespace bench
