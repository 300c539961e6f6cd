// Makes a stream's words a batch at a time for a CPU fill, with SIMD where the engine allows.
#pragma once

#include "../../detail/platform/standard_library.hpp"
#include "../../engine/mwc128x.hpp"
#include "../../stream/stream.hpp"
#include "simd_engines.hpp"

namespace wavedice::detail {

inline constexpr size_t batch_words = mwc_long_run;

// Room after a batch, since the last SIMD step reads whole vectors.
inline constexpr size_t slack_words = 256;

struct batch_buffer {
    alignas(64) uint32_t words[batch_words + 4 * philox_step + slack_words];
};

template <class EngineT>
inline constexpr int philox_rounds = 0;
template <int kRounds>
inline constexpr int philox_rounds<philox4x32_engine<kRounds>> = kRounds;

// The words of successive groups, from `start` on.
//  - next(groups, buffer) puts that many groups in the buffer, and returns their first word.
//  - write_with_simd(out, count, finish) writes up to `count` words straight to an output, as many
//  as
//    make whole SIMD steps, and returns how many it wrote.
template <class EngineT, int kPerGroup,
          bool kIsPhilox = philox_rounds<EngineT> != 0 && kPerGroup != 0>
class word_batches {
public:
    WAVEDICE_HOST_FN word_batches(const stream<EngineT>& s, position start,
                                  instruction_set instructions)
        : engine_(engine_at(s, start)), instructions_(instructions) {}

    template <class FinishT>
    WAVEDICE_HOST_FN size_t write_with_simd(destination out, size_t count, const FinishT& finish) {
        size_t done = 0;
        while (uses_simd() && count - done >= mwc_short_run)
            done += write_run(out + 4 * done, count - done >= mwc_long_run, finish);
        return done;
    }

    // A SIMD run is worth making even if only part of it is needed. The engine has then moved too
    // far, so only the last call may ask for less than a whole batch.
    WAVEDICE_HOST_FN uint32_t* next(size_t groups, batch_buffer& buffer) {
        WAVEDICE_ASSERT(!has_overshot_);
        const size_t count = groups * kPerGroup;
        size_t done = 0;
        while (uses_simd() && done + mwc_short_run / 4 < count)
            done += write_run(destination(buffer.words + done), count - done > mwc_long_run / 3,
                              keep_words());
        EngineT engine = engine_;  // a copy, which the stores cannot alias
        for (; done < count; done += kPerGroup) {
            const auto words = next_words<kPerGroup>(engine);
            std::copy(words.begin(), words.end(), buffer.words + done);
        }
        engine_ = engine;
        has_overshot_ = done > count;
        return buffer.words;
    }

private:
    WAVEDICE_HOST_FN bool uses_simd() const {
        return is_same<EngineT, mwc128x> && mwc_short_run % kPerGroup == 0 &&
               instructions_ != instruction_set::scalar;
    }

    template <class FinishT>
    WAVEDICE_HOST_FN size_t write_run([[maybe_unused]] destination out, bool is_long,
                                      [[maybe_unused]] const FinishT& finish) {
        const size_t run = is_long ? mwc_long_run : mwc_short_run;
        if constexpr (is_same<EngineT, mwc128x>) {
            auto state = engine_.state();
            run_with_simd(instructions_, mwc_kernel<FinishT>{&state, is_long, out, finish});
            engine_ = mwc128x::resume(state);
        }
        return run;
    }

    EngineT engine_;
    instruction_set instructions_;
    bool has_overshot_ = false;
};

template <class EngineT, int kPerGroup>
class word_batches<EngineT, kPerGroup, true> {
public:
    WAVEDICE_HOST_FN word_batches(const stream<EngineT>& s, position start,
                                  instruction_set instructions)
        : stream_(s), next_(start), instructions_(instructions) {}

    template <class FinishT>
    WAVEDICE_HOST_FN size_t write_with_simd(destination out, size_t count, const FinishT& finish) {
        const size_t whole = count / (4 * philox_step) * 4 * philox_step;
        if (next_.low % 4 != 0 || whole % kPerGroup != 0 || !suits_simd(whole)) return 0;
        write_blocks(out, whole / 4, finish);
        next_ = after(whole);
        return whole;
    }

    WAVEDICE_HOST_FN uint32_t* next(size_t groups, batch_buffer& buffer) {
        const size_t phase = next_.low % 4;
        const size_t words = groups * kPerGroup;
        const size_t blocks = (phase + words + 3) / 4;
        if (suits_simd(words)) {
            write_blocks(destination(buffer.words), blocks, keep_words());
        } else {
            auto engine = engine_at(stream_, {next_.low - phase, next_.wraps});
            for (size_t i = 0; i < blocks; ++i) {
                const auto block = engine.template next<4>();
                std::copy(block.begin(), block.end(), buffer.words + 4 * i);
            }
        }
        next_ = after(words);
        return buffer.words + phase;
    }

private:
    WAVEDICE_HOST_FN position after(uint64_t words) const {
        const position end = position_after<1>(next_.low, words);
        return {end.low, end.wraps + next_.wraps};
    }

    // Scalar code is faster for a few blocks, and the SIMD kernel does not carry out of the block
    // number.
    WAVEDICE_HOST_FN bool suits_simd(size_t words) const {
        return words > 8 && after(words).wraps == 0 && instructions_ != instruction_set::scalar;
    }

    template <class FinishT>
    WAVEDICE_HOST_FN void write_blocks(destination out, size_t blocks,
                                       const FinishT& finish) const {
        run_with_simd(instructions_,
                      philox_kernel<philox_rounds<EngineT>, FinishT>{
                          stream_.seed, stream_.subsequence, next_.low / 4, blocks, out, finish});
    }

    const stream<EngineT>& stream_;
    position next_;
    instruction_set instructions_;
};

// A distribution that reads none of the stream's own words.
template <class EngineT>
struct word_batches<EngineT, 0, false> {
    word_batches(const stream<EngineT>& /*s*/, position /*start*/,
                 instruction_set /*instructions*/) {}
    static uint32_t* next(size_t /*groups*/, batch_buffer& /*buffer*/) { return nullptr; }
};

}  // namespace wavedice::detail
