#include "samplers.hpp"

#include <wavedice/fill.hpp>

#include "../support/distribution_list.hpp"

namespace environment::SIDE {
namespace {

using namespace support;

struct led_engine {
    const std::uint32_t* words;
    wd::mwc128x rest;
    unsigned calls = 0;

    HOST_DEVICE static constexpr std::uint32_t min() { return 0; }
    HOST_DEVICE static constexpr std::uint32_t max() { return ~0U; }
    HOST_DEVICE std::uint32_t operator()() { return calls < 2 ? words[calls++] : rest(); }
};

// A categorical distribution only points to its entries, so this owns them.
template <class Categorical, class Real>
struct of_three {
    using result_type = std::uint32_t;
    wd::array<Real, 3> entries;

    HOST_DEVICE explicit of_three(wd::array<Real, 3> given) : entries(given) {}
    bool valid() const { return true; }
    template <class Engine>
    HOST_DEVICE std::uint32_t operator()(Engine& engine) const {
        return Categorical(entries.data(), 3)(engine);
    }
};

// The inverse CDF of the first word, which Sobol engines and narrow floats use.
template <class Distribution>
struct by_inversion : Distribution {
    using Distribution::Distribution;
    template <class Engine>
    HOST_DEVICE typename Distribution::result_type operator()(Engine& engine) const {
        return this->invert(engine());
    }
};

template <class Factory>
struct one_draw {
    Factory factory;
    arguments given;
    const std::uint32_t* words;

    HOST_DEVICE double operator()(unsigned id) const {
        led_engine engine{words + 2 * std::size_t{id}, wd::mwc128x(1, id)};
        return get_first_component(factory.make(given)(engine));
    }
};

// The factory of a table's distribution, which takes no arguments.
template <class Distribution>
struct copy_factory {
    Distribution distribution;

    HOST_DEVICE Distribution make(arguments /*given*/) const { return distribution; }
};

template <class Factory>
std::vector<double> draw_on_device(Factory factory, arguments given, const leading_words& words) {
    const device_vector<std::uint32_t> copy(words);
    return on_device(words.size() / 2, one_draw<Factory>{factory, given, copy.data()});
}

template <class Factory>
std::vector<double> draw_on_host(Factory factory, arguments given, const leading_words& words) {
    return on_host(words.size() / 2, one_draw<Factory>{factory, given, words.data()});
}

template <class Distribution>
std::vector<double> draw_by_index(const Distribution& distribution, std::size_t n) {
    return on_host(n, [&](unsigned k) {
        return get_first_component(wd::at(wd::stream<>(1), distribution, k));
    });
}

// CPU fills are expensive to compile. Both builds have one for each kind of SIMD code, and the
// fast-math build has one for every float distribution that runs in SIMD.
template <class Distribution>
constexpr bool has_cpu_fill() {
#if defined(WITH_EVERY_FLOAT_FILL)
    if (std::is_same_v<typename Distribution::result_type, float> &&
        !std::is_void_v<typename wd::detail::distribution_traits<Distribution>::simd_type>)
        return true;
#endif
#if defined(WITH_FILLS)
    return wd::detail::is_one_of<
        Distribution, wd::uniform_real_distribution<float, wd::closed_closed>,
        wd::exponential_distribution<float>, wd::student_t_distribution<float>,
        wd::beta_distribution<float>, wd::poisson_distribution<>, wd::geometric_distribution<>>;
#else
    return false;
#endif
}

// Entries of the same type share these functions.
template <class Factory>
void set_functions(sampler& s) {
    using distribution = decltype(Factory::make({}));
    s.valid = [](arguments given) { return Factory::make(given).valid(); };
    s.on_device = [](arguments given, const leading_words& words) {
        return draw_on_device(Factory(), given, words);
    };
    s.on_host = [](arguments given, const leading_words& words) {
        return draw_on_host(Factory(), given, words);
    };
    s.by_index = [](arguments given, std::size_t n) {
        return draw_by_index(Factory::make(given), n);
    };
    if constexpr (has_cpu_fill<distribution>()) {
        s.by_cpu_fill = [](arguments given, std::size_t n) {
            std::vector<stored<typename distribution::result_type>> values(n);
            wd::fill(wd::cpu{}, wd::stream<>(1), Factory::make(given), values.data(), n);
            return to_doubles(values);
        };
    }
}

template <class Instance>
void set_table_functions(sampler& s) {
    s.valid = [](arguments /*given*/) { return Instance().host().valid(); };
    s.on_device = [](arguments given, const leading_words& words) {
        const Instance instance;
        return draw_on_device(copy_factory<decltype(instance.device())>{instance.device()}, given,
                              words);
    };
    s.on_host = [](arguments given, const leading_words& words) {
        const Instance instance;
        return draw_on_host(copy_factory<decltype(instance.host())>{instance.host()}, given, words);
    };
    s.by_index = [](arguments /*given*/, std::size_t n) {
        return draw_by_index(Instance().host(), n);
    };
}

sampler& add_sampler(std::vector<sampler>& all, const char* name, bool is_float, const role* roles,
                     int count) {
    all.push_back(
        {name, is_float, {roles, roles + count}, nullptr, nullptr, nullptr, nullptr, nullptr});
    return all.back();
}

template <class Entry>
void add_entry(std::vector<sampler>& all) {
    using distribution = distribution_of<Entry>;
    using traits = wd::detail::distribution_traits<distribution>;
    const auto list = Entry::get_parameters();
    using real = typename decltype(list)::real_type;
    const auto add = [&]() -> sampler& {
        return add_sampler(all, Entry::name, sizeof(real) == 4, list.roles, decltype(list)::count);
    };
    if constexpr (traits::only_stores_pointer) {
        set_functions<factory_of<Entry, of_three<distribution, real>>>(add());
    } else if constexpr (owns_memory<Entry>) {
        set_table_functions<entry_instance<Entry>>(add());
    } else {
        set_functions<factory_of<Entry>>(add());
    }
    if constexpr (traits::usage == wd::detail::word_use::rejecting &&
                  has_inverse_cdf<distribution>) {
        set_functions<factory_of<Entry, by_inversion<distribution>>>(add());
        all.back().name += "_inverse";
    }
}

}  // namespace

std::vector<sampler> samplers() {
    std::vector<sampler> all;
    for_each_entry([&](auto entry) {
        // The tests require finite values.
        if constexpr (!wd::detail::is_one_of<decltype(entry), entries::nan_data,
                                             entries::infinity_data>)
            add_entry<decltype(entry)>(all);
    });
    return all;
}

}  // namespace environment::SIDE
