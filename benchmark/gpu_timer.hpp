// The timer and the command line that all GPU timing programs share.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include <support/device.hpp>

#include "records.hpp"

namespace bench {

// Times work on the default stream.
class gpu_timer {
public:
    explicit gpu_timer(bool is_quick) : is_quick_(is_quick) {
        support::check(hipEventCreate(&start_));
        support::check(hipEventCreate(&stop_));
    }
    gpu_timer(const gpu_timer&) = delete;
    gpu_timer& operator=(const gpu_timer&) = delete;
    ~gpu_timer() {
        static_cast<void>(hipEventDestroy(start_));
        static_cast<void>(hipEventDestroy(stop_));
    }

    // A quick pass checks the harness with the smallest sizes. Its times are not measurements.
    bool is_quick() const { return is_quick_; }

    // The seconds for one call of enqueue(): the median of up to seven samples, after a warm-up
    // call. A sample is a batch of about a millisecond, since the latency of an event pair would
    // dominate a short call. Sampling stops after a tenth of a second.
    template <class Enqueue>
    double measure_seconds(const Enqueue& enqueue) const {
        constexpr double batch_seconds = 1e-3;
        const double warm_up_seconds = time_batch(enqueue, 1);
        if (is_quick_ && warm_up_seconds > batch_seconds) return warm_up_seconds;
        const int call_count = static_cast<int>(
            std::clamp(batch_seconds / std::max(time_batch(enqueue, 1), 1e-9), 1.0, 200.0));
        const std::size_t max_sample_count = is_quick_ ? 1 : 7;
        std::vector<double> samples;
        double total_seconds = 0;
        while (samples.size() < max_sample_count && total_seconds < 0.1)
            total_seconds += samples.emplace_back(time_batch(enqueue, call_count));
        std::sort(samples.begin(), samples.end());
        return samples[samples.size() / 2] / call_count;
    }

    // Emits the picoseconds for each of the item_count items that one call of enqueue() handles.
    template <class Enqueue>
    void record_item_time(const std::string& table, const std::string& row,
                          const std::string& column, std::size_t item_count,
                          const Enqueue& enqueue) const {
        emit_record(table, row, column,
                    1e12 * measure_seconds(enqueue) / static_cast<double>(item_count), "ps");
    }

private:
    template <class Enqueue>
    double time_batch(const Enqueue& enqueue, int call_count) const {
        support::check(hipEventRecord(start_));
        for (int call = 0; call < call_count; ++call) enqueue();
        support::check(hipEventRecord(stop_));
        support::check(hipEventSynchronize(stop_));
        float milliseconds = 0;
        support::check(hipEventElapsedTime(&milliseconds, start_, stop_));
        return 1e-3 * double{milliseconds};
    }

    bool is_quick_;
    hipEvent_t start_ = nullptr;
    hipEvent_t stop_ = nullptr;
};

// An idle GPU lowers its clocks, which would penalise the first case.
inline void warm_up_device(std::chrono::milliseconds duration) {
    constexpr std::size_t byte_count = std::size_t{1} << 24;
    const support::device_vector<char> memory(byte_count);
    const auto deadline = std::chrono::steady_clock::now() + duration;
    while (std::chrono::steady_clock::now() < deadline) {
        for (int call = 0; call < 10; ++call)
            support::check(hipMemsetAsync(memory.data(), 1, byte_count, nullptr));
        support::check(hipDeviceSynchronize());
    }
}

// The main function of a timing program. Returns its exit code, which is 77 if there is no GPU.
inline int run_timings(int argc, char** argv, void (*time_cases)(const gpu_timer&)) try {
    const bool is_quick = argc == 2 && std::string(argv[1]) == "--quick";
    if (argc > 1 && !is_quick) {
        std::fprintf(stderr, "usage: %s [--quick]\n", argv[0]);
        return 2;
    }
    if (!support::has_device()) {
        std::fputs("no GPU found\n", stderr);
        return 77;
    }
    warm_up_device(std::chrono::milliseconds(is_quick ? 1 : 300));
    time_cases(gpu_timer(is_quick));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

}  // namespace bench
