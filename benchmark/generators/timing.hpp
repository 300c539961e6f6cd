// Compares the vendor's generators with ours: in records for a GPU, and in tables for the CPU. Each
// time is the best of several runs, and the two libraries take turns.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>

#include "../../test/generators/library.hpp"
#include "../records.hpp"

namespace bench {

struct generator_comparison {
    std::string api;
    std::string part_of_name;
    host_api::library vendors;
    bool on_device;
    void* out;
    std::size_t largest;
    void (*wait)();
};

// Returns the ratio, and our seconds. It stops early if the runs are long.
template <class Work>
std::pair<double, double> ratio_of(Work work) {
    using clock = std::chrono::steady_clock;
    double best[2] = {1e9, 1e9};
    double total = 0;
    for (int run = 0; run < 200 && (run < 2 || total < 0.03) && total < 2; ++run) {
        for (int side = 0; side < 2; ++side) {
            const auto start = clock::now();
            work(side);
            const double seconds = std::chrono::duration<double>(clock::now() - start).count();
            best[side] = std::min(best[side], seconds);
            total += seconds;
        }
    }
    return {best[0] / best[1], best[1]};
}

// The interpreter cannot run the vendor's kernels, but its memory is the host's, so the vendor's
// CPU generator stands in.
inline bool is_vendor_on_device([[maybe_unused]] const generator_comparison& setup) {
#if defined(INTERPRETED_DEVICE)
    return false;
#else
    return setup.on_device;
#endif
}

// `timing` is a result of ratio_of, for call_count calls.
inline void emit_comparison(const std::string& row, std::pair<double, double> timing,
                            std::size_t call_count) {
    const double microseconds = 1e6 * timing.second / static_cast<double>(call_count);
    emit_record("generators", row, "wavedice", microseconds, "us");
    emit_record("generators", row, "vendor", timing.first * microseconds, "us");
}

inline void compare_type(const generator_comparison& setup, const host_api::generator_type& type) {
    using namespace host_api;
    const library libraries[] = {setup.vendors, ours};
    const bool is_on_device[] = {is_vendor_on_device(setup), setup.on_device};
    const auto first = ratio_of([&](int side) {
        generator(libraries[side], type, is_on_device[side]).generate(kinds[1], setup.out, 100);
        setup.wait();
    });
    if (setup.on_device) {
        emit_comparison(std::string(type.name) + ": first call", first, 1);
    } else {
        std::printf("\n%s: create, 100 uniforms and destroy, %.1f (%.3g ms)\n\n| call |", type.name,
                    first.first, 1e3 * first.second);
        for (std::size_t n = 100; n <= setup.largest; n *= 100) std::printf(" %zu |", n);
        std::printf("\n|---|");
        for (std::size_t n = 100; n <= setup.largest; n *= 100) std::printf("--:|");
    }

    generator both[] = {{libraries[0], type, is_on_device[0]},
                        {libraries[1], type, is_on_device[1]}};
    for (int k = 0; k < type.kind_count(); ++k) {
        if (both[0].generate(kinds[k], setup.out, 100) != 0 ||
            both[1].generate(kinds[k], setup.out, 100) != 0)
            continue;
        if (!setup.on_device) std::printf("\n| %s |", kinds[k].name);
        for (std::size_t n = 100; n <= setup.largest; n *= 100) {
            const std::size_t calls = n == 100 ? 100 : 1;
            const auto later = ratio_of([&](int side) {
                for (std::size_t i = 0; i < calls; ++i) both[side].generate(kinds[k], setup.out, n);
                setup.wait();
            });
            if (setup.on_device) {
                emit_comparison(
                    std::string(type.name) + ": " + kinds[k].name + ": " + std::to_string(n), later,
                    calls);
            } else {
                std::printf(" %.1f (%.2g) |", later.first,
                            1e9 * later.second / static_cast<double>(calls * n));
            }
        }
    }
    if (!setup.on_device) std::puts("");
}

inline void compare_generators(const generator_comparison& setup) {
    if (!setup.on_device)
        std::puts("The vendor's time over ours, and in brackets our nanoseconds a value");
    for (const auto& type : host_api::types) {
        const std::string name = type.name;
        if (name.rfind(setup.api, 0) != 0 || name.find(setup.part_of_name) == std::string::npos)
            continue;
        try {
            compare_type(setup, type);
        } catch (const std::runtime_error& error) {
            if (setup.on_device) setup.wait();    // throws if the error was a kernel's fault
            std::printf("\n%s\n", error.what());  // an older library lacks some types
        }
    }
}

}  // namespace bench
