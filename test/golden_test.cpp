// Every engine, and every distribution under wd::portable, must give the recorded golden values, in
// a kernel and on the host. scripts/test-builds builds this file in many ways, so it does not use
// GoogleTest.
#include <cstdio>

#include <wavedice/fill_gpu.hpp>

#include "support/distribution_list.hpp"
#include "support/engine_list.hpp"
#include "support/engine_source.hpp"
#include "support/golden_table.hpp"
#include "support/portable_samplers.hpp"

namespace support {

template <class Engine>
struct outputs_after_skip {
    engine_maker<Engine> make;

    HOST_DEVICE auto operator()(unsigned id) const {
        Engine rng = make(id * 0x9E3779B9U);
        rng();
        rng.discard(id * 0x9E3779B97F4A7C15 >> id % 64);
        return first_outputs(rng);
    }
};

template <class Distribution>
struct value_by_index {
    Distribution distribution;

    HOST_DEVICE auto operator()(unsigned k) const {
        return wd::at(wd::stream<>(1), distribution, k);
    }
};

template <class Distribution>
struct value_by_point {
    engine_maker<wd::owen_sobol64> make;
    Distribution distribution;

    HOST_DEVICE auto operator()(unsigned k) const {
        auto points = make(k);
        return Distribution(distribution)(points);
    }
};

struct bridge_and_place {
    HOST_DEVICE auto operator()(unsigned k) const {
        const wd::stream<> s(k);
        const auto path = wd::brownian_bridge(
            wd::at<5>(s, wd::normal_distribution<double, wd::portable>(), 0), 3);
        return wd::array<double, 2>{{path[2], static_cast<double>(wd::permutation(s, 1000)(7))}};
    }
};

struct keys_and_children {
    HOST_DEVICE auto operator()(unsigned k) const {
        wd::keyed rng(k * 0x9E3779B97F4A7C15, k, wd::unordered_pair(k, k * 0x1'0000'0001ULL));
        rng.discard(k);
        wd::mwc128x parent(1, k);
        const auto point = wd::owen_point<4, std::uint32_t>(1, k, k / 256);
        return wd::array<std::uint32_t, 7>{
            {rng(), wd::split(rng)(), wd::split(parent)(), point[0], point[1], point[2], point[3]}};
    }
};

struct quantiles {
    HOST_DEVICE auto operator()(unsigned k) const {
        const auto p = wd::detail::power_of_two<double>(-1 - static_cast<int>(k % 200));
        const wd::truncated_normal_distribution<double, wd::portable> law(0, 1, k % 4 - 1.0, 7);
        return wd::array<double, 2>{
            {wd::normal_quantile<double, wd::portable>(p), law.invert(k * 0x9E3779B9U)}};
    }
};

namespace {

int checks = 0;
int failures = 0;

void expect_golden(const std::string& name, const std::vector<std::uint64_t>& values) {
    const std::string problem = golden_problem(name, values);
    ++checks;
    if (problem.empty()) return;
    ++failures;
    std::puts(problem.c_str());
}

template <class HostFunction, class DeviceFunction>
void check(const std::string& name, HostFunction host, DeviceFunction device) {
    expect_golden(name, to_digests(on_host(pinned_values, host)));
    expect_golden(name, to_digests(on_device(pinned_values, device)));
}

template <class Engine>
void check_engine(const std::string& name) {
    using skip = outputs_after_skip<Engine>;
    const engine_source<Engine> source;
    for (const auto& threads : {on_host(1000, skip{source.host(1, 0xfffffffffffffff0)}),
                                on_device(1000, skip{source.device(1, 0xfffffffffffffff0)})}) {
        std::vector<std::uint64_t> outputs;
        for (const auto& thread : threads)
            outputs.insert(outputs.end(), thread.begin(), thread.end());
        // The Owen engines' names with no suffix are already used for the golden values of their
        // fills.
        expect_golden(name + (name.rfind("owen", 0) == 0 ? " outputs" : ""), outputs);
    }
}

template <class HostDistribution, class DeviceDistribution>
void check_distribution(const char* entry_name, HostDistribution host, DeviceDistribution device) {
    check(get_golden_name(entry_name), value_by_index<HostDistribution>{host},
          value_by_index<DeviceDistribution>{device});
}

void check_distributions() {
    for_each_entry([](auto entry) {
        const entry_instance<decltype(entry), wd::portable> instance;
        check_distribution(decltype(entry)::name, instance.host(), instance.device());
    });
}

void check_other_functions() {
    const engine_source<wd::owen_sobol64> points;
    const auto by_point = [&](const std::string& name, auto distribution) {
        using function = value_by_point<decltype(distribution)>;
        check(name, function{points.host(1), distribution},
              function{points.device(1), distribution});
    };
    by_point("normal quantile float", wd::normal_distribution<float, wd::portable>(0.25f, 3));
    by_point("normal quantile double", wd::normal_distribution<double, wd::portable>(0.25, 3));
    check("bridge and permutation", bridge_and_place(), bridge_and_place());
    check("keys and children", keys_and_children(), keys_and_children());
    check("quantiles", quantiles(), quantiles());

    const device_vector<float> logits(
        on_host(20'000, [](unsigned k) { return static_cast<float>(k * k % 97) / 16; }));
    const device_vector<std::uint32_t> tokens(20);
    wd::sample_logits(wd::gpu{}, wd::stream<>(1), logits.data(), 20, 1000, 0.75, tokens.data());
    expect_golden("tokens", to_bits(tokens.to_host()));
}

}  // namespace
}  // namespace support

int main() try {
    if (!support::has_device()) return 77;
#define CHECK_ENGINE(name, bytes) support::check_engine<wd::name>(#name);
    FOR_EACH_PSEUDO_RANDOM_ENGINE(CHECK_ENGINE)
    FOR_EACH_QUASI_RANDOM_ENGINE(CHECK_ENGINE)
    support::check_distributions();
    support::check_other_functions();
    std::printf("%d of %d checks failed\n", support::failures, support::checks);
    return support::failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
