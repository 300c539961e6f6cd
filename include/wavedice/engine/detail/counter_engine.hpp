#pragma once

#include "../../detail/block_buffer.hpp"
#include "../../detail/cache_tag.hpp"
#include "../../detail/seed_hash.hpp"
#include "seeded_engine.hpp"

namespace wavedice::detail {

// Adds 1 to a counter of 64-bit limbs, lowest first.
template <carry_test kTest, int kLimbs>
WAVEDICE_FN void increment_limbs(array<uint64_t, kLimbs>& limbs) {
    if constexpr (kLimbs == 1) {
        ++limbs[0];
    } else {
        increment<kTest>(limbs[0], limbs[1]);
    }
    if constexpr (kLimbs == 4) {
        if ((limbs[0] | limbs[1]) == 0) increment<kTest>(limbs[2], limbs[3]);
    }
}

// Wraps a counter-based generator's block function in an engine with state. CipherT has a `word`
// type, a number of `words`, and a pure function `block(counter, seed)`. Output n of subsequence q
// is word n mod words of the block whose counter is q 2^(bits / 2) + n / words, lowest word first.
template <class CipherT>
class counter_engine : public seeded_engine<counter_engine<CipherT>> {
    using word = typename CipherT::word;
    static constexpr int words = CipherT::words;
    static constexpr int limbs = words * bit_width<word> / 64;

public:
    using result_type = word;
    using state_type = array<uint32_t, 2 * limbs + 3>;
    static constexpr bool has_batches = true;
    static constexpr bool has_cache_tag = true;
    static constexpr int block_size = words;
    static constexpr uint32_t identity = CipherT::identity;
    static constexpr int subsequence_bits = at_most(32 * limbs + words / 2, 96);
    static constexpr uint64_t last_subsequence = limbs == 1 ? 0xffffffff : ~uint64_t{0};

    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return ~word{0}; }

    counter_engine() = default;
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(counter_engine);

    WAVEDICE_FN explicit counter_engine(uint64_t seed, uint64_t subsequence = 0,
                                        uint64_t offset = 0)
        : seed_(seed), counter_{}, buffer_{} {
        // The bits of a subsequence that the counter cannot hold select another key.
        if constexpr (limbs == 1) {
            if (high(subsequence) != 0) {
                const auto key = seed_hash<2>(hash_domain::overflow_key, seed, high(subsequence));
                seed_ = join(key[0], key[1]);
            }
        }
        add_subsequences(subsequence);
        discard(offset);
    }

    WAVEDICE_FN result_type operator()() { return next<1>()[0]; }

    /// The next kCount outputs.
    template <int kCount>
    WAVEDICE_FN array<result_type, kCount> next() {
        return buffer_.template take<kCount>(block_maker{*this});
    }

    WAVEDICE_FN void discard(uint64_t n) {
        const uint32_t phase = (0U - buffer_.size()) % words + low(n % words);
        if (buffer_.size() != 0) step_back();
        add(n / words + phase / words);
        buffer_.clear();
        if (phase % words != 0) buffer_.assign(next_block(), words - phase % words);
    }

    WAVEDICE_ARGUMENT_MUST_BE_AN_INTEGER(discard_subsequences);
    WAVEDICE_FN void discard_subsequences(uint64_t n) {
        add_subsequences(n);
        discard(0);
    }

    /// The seed and the counter of the block that holds the next output, each lowest word first,
    /// and then that output's position in the block.
    WAVEDICE_FN state_type state() const {
        counter_engine start = *this;
        if (buffer_.size() != 0) start.step_back();
        state_type saved{{low(seed_), high(seed_)}};
        WAVEDICE_UNROLL
        for (int i = 0; i < 2 * limbs; ++i) saved[2 + i] = low(start.counter_[i / 2] >> i % 2 * 32);
        saved[2 * limbs + 2] = (0U - buffer_.size()) % words;
        return saved;
    }

    WAVEDICE_FN static counter_engine from_state(state_type saved) {
        counter_engine engine(join(saved[0], saved[1]));
        WAVEDICE_UNROLL
        for (int i = 0; i < limbs; ++i)
            engine.counter_[i] = join(saved[2 * i + 2], saved[2 * i + 3]);
        engine.discard(saved[2 * limbs + 2] % words);
        return engine;
    }

    WAVEDICE_FN cache_tag get_cache_tag() const { return get_position().to_tag(); }
    WAVEDICE_FN bool continues_from(cache_tag tag) const {
        return get_position().is_at_or_after(tag);
    }

    WAVEDICE_FN friend bool operator==(const counter_engine& a, const counter_engine& b) {
        return a.seed_ == b.seed_ && a.counter_ == b.counter_ &&
               a.buffer_.size() == b.buffer_.size();
    }
    WAVEDICE_FN friend bool operator!=(const counter_engine& a, const counter_engine& b) {
        return !(a == b);
    }

private:
    struct block_maker {
        counter_engine& engine;

        template <int kBlocks>
        WAVEDICE_FN array<word, words * kBlocks> operator()(constant<kBlocks> /*blocks*/) const {
            array<word, words * kBlocks> outputs;
            WAVEDICE_UNROLL
            for (int b = 0; b < kBlocks; ++b) {
                const auto block = engine.next_block();
                WAVEDICE_UNROLL
                for (int i = 0; i < words; ++i) outputs[words * b + i] = block[i];
            }
            return outputs;
        }
    };

    // For a 64-bit counter, the subsequence is the upper half of the only limb. Of a 256-bit one,
    // the second limb changes once in 2^66 outputs, and counts as part of the stream.
    WAVEDICE_FN counter_position get_position() const {
        uint64_t hash = mix_bits(seed_ + uint64_t{identity} * 0x9E3779B97F4A7C15);
        if constexpr (limbs == 1) hash += high(counter_[0]);
        WAVEDICE_UNROLL
        for (int i = 1; i < limbs; ++i) hash = (i == 1 ? hash : mix_bits(hash)) + counter_[i];
        return {hash, counter_[0], buffer_.size()};
    }

    template <int kFirst = 0>
    WAVEDICE_FN void add(uint64_t n) {
        counter_[kFirst] += n;
        if constexpr (kFirst + 1 < limbs) add<kFirst + 1>(counter_[kFirst] < n ? 1 : 0);
    }
    WAVEDICE_FN void add_subsequences(uint64_t n) { add<limbs / 2>(limbs == 1 ? n << 32 : n); }

    WAVEDICE_FN void step_back() {
        bool borrows = true;
        WAVEDICE_UNROLL
        for (int i = 0; i < limbs; ++i) {
            const bool was_zero = counter_[i] == 0;
            counter_[i] -= borrows ? 1 : 0;
            borrows = borrows && was_zero;
        }
    }

    WAVEDICE_FN array<word, words> next_block() {
        constexpr int per_limb = words / limbs;
        array<word, words> counter;
        WAVEDICE_UNROLL
        for (int i = 0; i < words; ++i) {
            counter[i] = static_cast<word>(counter_[i / per_limb] >> i % per_limb * 32);
        }
        increment_limbs<carry_test::after>(counter_);
        return CipherT::block(counter, seed_);
    }

    uint64_t seed_;
    array<uint64_t, limbs> counter_;  // the counter of the next block to compute
    block_buffer<word, words> buffer_;
};

}  // namespace wavedice::detail
