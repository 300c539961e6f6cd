// Host code: the order of the vendors' recurrences, and of cuRAND's Philox. Successive slots come
// from successive lanes, and each lane keeps its own place.
#pragma once

#include "bulk_generator.hpp"
#include "lanes_on_cpu.hpp"

#if defined(WAVEDICE_LAUNCHES_KERNELS)
#include "lanes_on_gpu.hpp"
#endif

namespace wavedice::compat::generators {

// Fills a bank. The lanes before `first` have already had their turn in the present round.
template <class SourceT>
struct bank_seeding_job {
    using engine = typename SourceT::engine;
    static constexpr bool is_philox = detail::is_same<engine, philox4x32>;
    using lane = detail::conditional<is_philox, philox_lane, recurrence_lane<engine>>;

    lane lane_0;
    lane_run run;

    uint64_t count() const { return run.count; }
    WAVEDICE_FN void operator()(uint64_t item) const {
        save(later(lane_0, item), detail::low(item));
    }

    // One thread is faster if it gets each lane from the last.
    void run_in_turn() const {
        lane next = lane_0;
        for (uint32_t number = 0; number < run.count; ++number, next = later(next, 1))
            save(next, number);
    }

private:
    WAVEDICE_FN static lane later(lane from, [[maybe_unused]] uint64_t subsequences) {
        if constexpr (is_philox) {
            return from;
        } else {
            auto moved = engine::resume(from.state());
            moved.discard_subsequences(subsequences);
            return {moved.state()};
        }
    }

    WAVEDICE_FN void save(lane own, uint32_t number) const {
        if (number < run.first) own.template next<(is_philox ? 4 : 1)>();
        if constexpr (SourceT::is_curand && !is_philox) {
            save_lane<SourceT>(run.bank + number, pairing_lane<engine>{own, 0, 0}.state());
        } else {
            save_lane<SourceT>(run.bank + number, own.state());
        }
    }
};

template <class SourceT>
class interleaved_generator final
    : public formatting_generator<interleaved_generator<SourceT>, SourceT> {
    using base = formatting_generator<interleaved_generator, SourceT>;
    using engine = typename SourceT::engine;
    using seeding = bank_seeding_job<SourceT>;
    using lane = typename seeding::lane;
    static constexpr bool is_philox = seeding::is_philox;
    static constexpr bool is_lfsr = detail::is_same<engine, lfsr113>;
    static constexpr bool has_pairs = SourceT::is_curand && !is_philox;
    static constexpr size_t bank_words = (lane::words + (has_pairs ? 2 : 0)) * bank_stride<SourceT>;
    static constexpr double least_paired_rate = 2000;

public:
    using base::base;

    // rocRAND gives LFSR113's components overlapping parts of the seed, and raises only the first
    // two.
    status set_seed(uint64_t seed) override {
        using detail::low;
        lfsr_state_ = lfsr_state({{low(seed), low(seed >> 16)}});
        lfsr_state_[2] = low(seed >> 32);
        lfsr_state_[3] = low(seed >> 48);
        return base::set_seed(seed);
    }
    status set_offset(uint64_t offset) override {
        phase_ = 0;
        return base::set_offset(offset);
    }
    status set_seed_words(array<uint32_t, 4> words) override {
        if (!is_lfsr) return status::type_error;
        lfsr_state_ = lfsr_state(words);
        this->restart();
        return status::success;
    }

    template <class FormatT>
    void write_as(const FormatT& format, window out) {
        if constexpr (is_philox) {
            write_fours(format, out);
        } else {
            write_slots(format, out);
            move_on(out.slots(FormatT::slot_bytes));
        }
    }

private:
    // A word that is too small for its component is raised to the least valid one.
    static array<uint32_t, 4> lfsr_state(array<uint32_t, 4> words) {
        const uint32_t least[] = {2, 8, 16, 128};
        for (int i = 0; i < 4; ++i) words[i] = detail::at_least(words[i], least[i]);
        return words;
    }

    void start() override {
        if (bank_.data() == nullptr)
            bank_.allocate(this->on_device(),
                           bank_words * (has_pairs && this->on_device() ? 2 : 1));
        const bool is_short = has_pairs && this->order() == ordering::legacy;
        const uint32_t count = is_short ? curand_legacy_lanes : most_lanes<SourceT>;
        const uint64_t slot = this->offset() / (is_philox ? 4 : 1);
        // Until its first slot is used up, cuRAND keeps its place in that slot.
        if (is_philox && this->offset() != 0) phase_ = this->offset() % 4;
        run_ = {bank_.data(), count, detail::low(slot % count), this->seed(), false};
        const seeding job{first_lane(slot / count), run_};
#if defined(WAVEDICE_LAUNCHES_KERNELS)
        if (this->on_device()) return detail::back_end<gpu>::run(gpu_of(this->queue()), job);
#endif
        job.run_in_turn();
    }

    lane first_lane(uint64_t rounds) const {
        if constexpr (is_philox) {
            return {rounds, 0, 0};
        } else if constexpr (is_lfsr) {
            auto first = lfsr113::resume(lfsr_state_);
            first.discard(rounds);
            return {first.state()};
        } else {
            return {seeded<typename SourceT::policy, engine>(this->seed(), 0, rounds).state()};
        }
    }

    // A slot of cuRAND's Philox is four values of any type, and a call may stop inside one.
    template <class FormatT>
    void write_fours(const FormatT& format, window out) {
        constexpr auto value_bytes = unsigned{sizeof(typename FormatT::value_type)};
        const uint64_t end = phase_ + out.bytes / value_bytes;
        lane_run run = run_;
        run.keeps_last_slot = end % 4 != 0;
        out.skipped = phase_ * value_bytes;
        run_lanes<lane, 4 / FormatT::values>(run, format, out);
        phase_ = end % 4;
        move_on(end / 4);
    }

    // rocRAND starts its whole slots at the first address that is aligned for one. The next lane
    // after them gives one slot for the values before that address, and one for those left over.
    template <class FormatT>
    void write_slots(const FormatT& format, window out) {
        if constexpr (has_pairs && detail::is_same<FormatT, poisson_format<SourceT>>) {
            if (format.law.mean() >= least_paired_rate)
                return run_lanes<pairing_lane<engine>>(run_, format, out);
        }
        const uint64_t gap = (0 - reinterpret_cast<std::uintptr_t>(out.out)) % FormatT::slot_bytes;
        if (SourceT::is_curand || gap == 0) return run_lanes<lane>(run_, format, out);
        const uint64_t head = detail::at_most(gap, out.bytes);
        const uint64_t tail = (out.bytes - head) % FormatT::slot_bytes;
        const uint64_t body = out.bytes - head - tail;
        lane_run ends = run_;
        ends.first = detail::low((run_.first + body / FormatT::slot_bytes) % run_.count);
        run_lanes<lane>(run_, format, {out.out + head, body});
        run_lanes<lane>(ends, format, {out.out, head});
        run_lanes<lane>(ends, format, {out.out + head + body, tail});
    }

    template <class LaneT, int kTogether = 1, class FormatT>
    void run_lanes(lane_run run, const FormatT& format, window out) {
        if (out.bytes == 0) return;
#if defined(WAVEDICE_LAUNCHES_KERNELS)
        if (this->on_device()) {
            return run_lanes_on_gpu<SourceT, LaneT>(
                gpu_of(this->queue()), run, run.bank + bank_words,
                repeated_format<SourceT, FormatT, kTogether>{{}, format}, out);
        }
#endif
        run_lanes_on_cpu<SourceT, LaneT, kTogether>(run, format, out);
    }

    void move_on(uint64_t slots) {
        run_.first = detail::low((run_.first + slots) % run_.count);
        this->count_used(slots);
    }

    placed_array<uint32_t> bank_;
    lane_run run_{};
    uint32_t phase_ = 0;  // the values of Philox's next slot that are already used
    array<uint32_t, 4> lfsr_state_ = lfsr_state({});
};

}  // namespace wavedice::compat::generators
