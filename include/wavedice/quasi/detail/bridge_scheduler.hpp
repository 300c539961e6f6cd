// Host code: orders the splits of a Brownian bridge depth first, so that steps come in time order.
#pragma once

#include "../../detail/platform/standard_library.hpp"
#include "bridge_schedule.hpp"

namespace wavedice::detail {

// The tree and the order of its normals are brownian_bridge's. Point i is at times[i - 1], and
// point 0 at time 0. An interval of points is split at the greatest power of two below its length.
//
// The scheduler mirrors the stack of brownian_increments. Each even step pops an interval and
// splits it down to that step. Each split but the last pushes the later part, and the later part of
// the last split is the odd step that follows.
template <class RealT>
class bridge_scheduler {
public:
    bridge_scheduler(const RealT* times, int step_count, int factor_count)
        : times_{0}, step_count_(step_count), factor_count_(factor_count) {
        times_.insert(times_.end(), times, times + step_count);
    }

    std::vector<bridge_split<RealT>> build_splits() const {
        std::vector<bridge_split<RealT>> splits;
        std::vector<interval> stack;
        for (int step = 0; step < step_count_; step += 2) {
            interval span{};
            if (!stack.empty()) {
                span = stack.back();
                stack.pop_back();
            }
            // A popped interval needs at least one split. Otherwise start from the root, where a
            // share of 0 discards the popped value.
            const std::size_t first_split = splits.size();
            std::vector<interval> remainders;
            if (span.start != step || span.end - span.start < 2) {
                span = {0, step_count_};
                splits.push_back(make_split(0, std::sqrt(get_time(step_count_)), 0));
                remainders.push_back(unused_interval);
            }
            while (span.end - span.start > 1) remainders.push_back(split(span, step, splits));
            splits.back().is_last = 1;
            for (std::size_t i = 0; i + 1 < splits.size() - first_split; ++i) {
                if (stack.size() == bridge_stack_depth) stack.erase(stack.begin());
                stack.push_back(remainders[i]);
            }
        }
        return splits;
    }

    std::vector<bridge_step<RealT>> build_steps() const {
        std::vector<bridge_step<RealT>> steps;
        for (int step = 0; step < step_count_; ++step) {
            const double duration = get_time(step + 1) - get_time(step);
            steps.push_back(
                {static_cast<RealT>(duration), static_cast<RealT>(std::sqrt(duration))});
        }
        return steps;
    }

private:
    struct interval {
        int start;
        int end;
    };
    static constexpr interval unused_interval{0, 0};

    double get_time(int point) const { return times_[static_cast<std::size_t>(point)]; }

    bridge_split<RealT> make_split(double share, double stddev, int rank) const {
        return {static_cast<RealT>(share), static_cast<RealT>(stddev),
                static_cast<uint32_t>(rank * factor_count_), 0};
    }

    // Narrows `span` to the part that holds `step`, appends that split, and returns the other part.
    // Conditional on the whole, a part has the variance before * after / (before + after).
    interval split(interval& span, int step, std::vector<bridge_split<RealT>>& splits) const {
        int stride = 1;
        while (2 * stride < span.end - span.start) stride *= 2;
        const int middle = span.start + stride;
        // The end point and the multiples of 2 * stride come first, and then this level in order.
        const int rank = 1 + (step_count_ - 1) / (2 * stride) + middle / (2 * stride);

        const double whole = get_time(span.end) - get_time(span.start);
        const double before = get_time(middle) - get_time(span.start);
        const double after = get_time(span.end) - get_time(middle);
        const auto get_share = [&](double part) { return part / (whole == 0 ? 1 : whole); };
        const double stddev =
            std::sqrt((std::min)(before, after)) * std::sqrt(get_share((std::max)(before, after)));
        if (step < middle) {
            splits.push_back(make_split(get_share(before), stddev, rank));
            return {middle, std::exchange(span.end, middle)};
        }
        splits.push_back(make_split(get_share(after), -stddev, rank));
        return {std::exchange(span.start, middle), middle};
    }

    std::vector<double> times_;  // of each point
    int step_count_;
    int factor_count_;
};

}  // namespace wavedice::detail
