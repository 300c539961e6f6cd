// Shares the slots of a padded output between threads, so that no thread's loop needs a division.
#pragma once

#include "../../detail/array.hpp"
#include "../checks/refusal.hpp"
#include "../runs.hpp"

namespace wavedice::detail {

inline constexpr uint32_t fill_block_size = 256;

// Enough threads to fill the largest cards. Beyond this, each thread takes more work, to amortise
// its set-up.
inline constexpr uint64_t threads_of_a_full_card = uint64_t{1} << 18;

// Half of that still hides the latency of arithmetic, and halves the set-up of a medium fill.
inline constexpr uint64_t min_tiling_threads = threads_of_a_full_card / 2;

// Beyond this, a thread's set-up is negligible, and more threads balance the load better.
inline constexpr uint64_t max_slots_per_thread = 32;

// The threads of one launch must be numbered in 32 bits, and a job may have two tilings.
inline constexpr uint64_t max_tiling_threads = uint64_t{1} << 30;

inline uint64_t quotient_rounded_up(uint64_t a, uint64_t b) { return a / b + (a % b != 0 ? 1 : 0); }

WAVEDICE_FN uint32_t blocks_for(uint32_t threads) {
    return (threads + fill_block_size - 1) / fill_block_size;
}

// The argument of a grid job, which shares out its own work between blocks() blocks of threads.
struct thread_place {
    uint32_t block;
    uint32_t within_block;

    WAVEDICE_FN uint32_t thread() const { return block * fill_block_size + within_block; }
};

// Divides numbers below 2^31 by a multiplication: T. Granlund and P. Montgomery, "Division by
// invariant integers using multiplication" (1994).
class fixed_divisor {
public:
    explicit fixed_divisor(uint32_t divisor = 1) : divisor_(divisor) {
        while (uint64_t{1} << shift_ < divisor) ++shift_;
        multiplier_ = low((((uint64_t{1} << shift_) - divisor) << 32) / divisor + 1);
    }

    // Replaces x by the quotient, and returns the remainder.
    WAVEDICE_FN uint32_t divide(uint32_t& x) const {
        const uint32_t dividend = x;
        x = (multiply_high(x, multiplier_) + x) >> shift_;
        return dividend - x * divisor_;
    }

private:
    uint32_t divisor_;
    uint32_t multiplier_ = 0;
    uint32_t shift_ = 0;
};

struct tile_place {
    uint64_t slot;
    displacement run;

    WAVEDICE_FN void operator+=(const tile_place& step) {
        slot += step.slot;
        run.add(step.run);
    }
};

struct tile_share {
    tile_place first;
    uint32_t count;
};

// A slot is a packet, a tile or an element of a run. Its coordinates are its number within the run,
// and the run's place on each axis. Adjacent threads take adjacent slots, so that stores coalesce.
// Each thread then steps along the longest axis only, so every step is the same.
template <int kRank>
class tiling {
public:
    tiling() = default;
    // A step is a multiple of `step_multiple` along its axis.
    tiling(const runs<kRank>& layout, uint64_t slots_per_run, uint64_t step_multiple = 1)
        : rank_(layout.rank) {
        if (slots_per_run == 0) return;
        array<uint64_t, kRank + 1> extents{{slots_per_run}};
        for (int i = 0; i < rank_; ++i) {
            extents[i + 1] = layout.axes[i].extent;
            strides_[i] = layout.axes[i].step;
        }
        const uint64_t slots = slots_per_run * layout.count();
        const uint64_t nearest_share = (slots / (min_tiling_threads / 2) + 1) / 2;
        const uint64_t per_thread = at_least(at_most(nearest_share, max_slots_per_thread),
                                             slots / (max_tiling_threads / 4) + 1);
        const auto longest = std::max_element(extents.begin(), extents.end()) - extents.begin();
        const uint64_t length = extents[longest];
        uint64_t& across = extents[longest];
        across = quotient_rounded_up(length, per_thread);
        if (longest == 0 || (longest == 1 && slots_per_run == 1))
            step_multiple = std::lcm(step_multiple, uint64_t{32});
        across = at_most(quotient_rounded_up(across, step_multiple) * step_multiple, length);
        if (slots / length * across > max_tiling_threads) refuse_fill("the size of out overflows");

        threads_ = low(slots / length * across);
        for (int i = 0; i < rank_; ++i) divisors_[i] = fixed_divisor(low(extents[i]));
        least_count_ = low(length / across);
        longer_below_[longest] = low(length % across);
        if (longest == 0) {
            step_.slot = across;
        } else {
            step_.run.add(strides_[longest - 1], across);
        }
    }

    WAVEDICE_FN uint32_t threads() const { return threads_; }
    WAVEDICE_FN tile_place step() const { return step_; }

    WAVEDICE_FN tile_share share_of(uint32_t thread) const {
        tile_place first{thread, {}};
        if (rank_ == 0) return {first, least_count_ + (thread < longer_below_[0] ? 1 : 0)};
        first.slot = divisors_[0].divide(thread);
        bool is_longer = low(first.slot) < longer_below_[0];
        WAVEDICE_UNROLL
        for (int i = 1; i <= kRank; ++i) {
            if (i > rank_) continue;
            const uint32_t at =
                i < kRank && i < rank_ ? divisors_[i % kRank].divide(thread) : thread;
            first.run.add(strides_[i - 1], at);
            is_longer |= at < longer_below_[i];
        }
        return {first, least_count_ + (is_longer ? 1 : 0)};
    }

private:
    int rank_ = 0;
    uint32_t threads_ = 0;
    uint32_t least_count_ = 0;
    array<fixed_divisor, kRank> divisors_;  // the threads along each coordinate but the last
    array<uint32_t, kRank + 1>
        longer_below_{};  // threads before this coordinate take one slot more
    array<displacement, kRank> strides_{};
    tile_place step_{};
};

}  // namespace wavedice::detail
