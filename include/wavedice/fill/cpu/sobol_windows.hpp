// Makes Sobol points for a CPU fill, a window at a time.
//
// A window is some adjacent dimensions of 2^k consecutive points, in point-major order, from a
// multiple of 2^k on. The next window is this one XORed with a row of direction numbers (see
// sobol_leap), which suits SIMD for any number of dimensions.
#pragma once

#include "../../detail/checks.hpp"
#include "../../detail/simd/lanes.hpp"
#include "../../stream/sobol_stream.hpp"

namespace wavedice::detail {

inline constexpr size_t max_window = 256;

template <class PointsT>
class sobol_windows {
    using engine_type = typename PointsT::point_engine;
    static constexpr bool is_scrambled =
        !is_same<engine_type, sobol_engine<typename engine_type::result_type>>;

public:
    using word = typename engine_type::result_type;

    // For `points` points from `first_point` on, in `dimensions` dimensions from `first_dimension`
    // on.
    sobol_windows(const PointsT& from, uint32_t first_dimension, size_t dimensions,
                  uint64_t first_point, uint64_t points, bool may_hold_several)
        : directions_(from.directions + size_t{first_dimension} * bit_width<word>),
          dimensions_(dimensions) {
        WAVEDICE_ASSERT(dimensions <= max_window);
        // The first window is made by scalar code, so it must be a small part of the whole.
        while (may_hold_several && dimensions << (bits_ + 1) <= max_window &&
               uint64_t{16} << bits_ <= points)
            ++bits_;
        size_ = dimensions << bits_;
        const uint64_t before = (from.offset + first_point) & ((uint64_t{1} << bits_) - 1);
        skipped_ = before * dimensions;
        index_ = static_cast<word>(from.offset + first_point - before);
        for (size_t d = 0; d < dimensions; ++d) {
            const engine_type engine =
                from.get_unchecked_engine(low(first_dimension + d), first_point - before);
            auto plain = unscrambled(engine);
            for (size_t i = d; i < size_; i += dimensions) {
                window_[i] = plain();
                if constexpr (is_scrambled) {
                    for (int key = 0; key < 4; ++key) keys_[key][i] = engine.keys()[key];
                }
            }
        }
        clear_padding(window_);
        if constexpr (is_scrambled) {
            for (auto& row : keys_) clear_padding(row);
        }
    }

    size_t size() const { return size_; }

    // The words at the start of the first window that lie before first_point.
    size_t skipped() const { return skipped_; }

    // Writes the next `count` windows, and up to 64 bytes of junk after them. WordsT is a word or a
    // SIMD vector of them.
    template <class WordsT>
    WAVEDICE_SIMD_FN void write(word* out, size_t count) {
        const size_t size = size_;
        constexpr size_t lanes_in_vector = 8 * sizeof(WordsT) / bit_width<word>;
        for (; count > 0; --count, out += size) {
            const word* step = next_step();
            for (size_t i = 0; i < size; i += lanes_in_vector) {
                const auto points = load<WordsT>(window_ + i);
                store(WordsT(points ^ load<WordsT>(step + i)), window_ + i);
                if constexpr (is_scrambled) {
                    store(owen_scramble(points, array<WordsT, 4>{{load<WordsT>(keys_[0] + i),
                                                                  load<WordsT>(keys_[1] + i),
                                                                  load<WordsT>(keys_[2] + i),
                                                                  load<WordsT>(keys_[3] + i)}}),
                          out + i);
                } else {
                    store(points, out + i);
                }
            }
        }
    }

private:
    // Row r is for a step that changes Gray bit k + r. The low rows, which nearly every step takes,
    // are kept. The last row holds whichever higher one was needed last.
    static constexpr int rows = 7;
    static constexpr size_t vector_words = 64 / sizeof(word);

    static sobol_engine<word> unscrambled(const engine_type& engine) {
        if constexpr (is_scrambled) {
            return engine.unscrambled();
        } else {
            return engine;
        }
    }

    WAVEDICE_SIMD_FN const word* next_step() {
        const auto low_bits = static_cast<word>((word{1} << bits_) - 1);
        const int bit = next_gray_bit(word{index_ | low_bits});
        index_ += low_bits + 1;
        const int row = at_most(bit - bits_, rows - 1);
        if (bit_of_row_[row] != bit + 1) make_row(row, bit);
        return steps_[row];
    }

    void make_row(int row, int bit) {
        word* step = steps_[row];
        for (size_t d = 0; d < dimensions_; ++d) {
            const word* own = directions_ + d * bit_width<word>;
            step[d] = own[bit] ^ (bits_ > 0 ? own[bits_ - 1] : 0);
        }
        for (size_t done = dimensions_; done < size_; done *= 2)
            std::copy_n(step, done, step + done);
        clear_padding(step);
        bit_of_row_[row] = bit + 1;
    }

    void clear_padding(word* row) const {
        std::fill_n(row + size_, (0 - size_) % vector_words, word{0});
    }

    template <class WordsT>
    WAVEDICE_SIMD_FN static WordsT load(const word* from) {
        if constexpr (is_lanes<WordsT>) {
            return WordsT::load(from);
        } else {
            return *from;
        }
    }
    template <class WordsT>
    WAVEDICE_SIMD_FN static void store(const WordsT& words, word* to) {
        if constexpr (is_lanes<WordsT>) {
            words.store(to);
        } else {
            *to = words;
        }
    }

    alignas(64) word window_[max_window];
    alignas(64) word steps_[rows][max_window];
    alignas(64) word keys_[4][is_scrambled ? max_window : 1];
    int bit_of_row_[rows] = {};  // plus 1, so that 0 is a row not yet made
    const word* directions_;
    size_t dimensions_;
    int bits_ = 0;  // k
    size_t size_;
    size_t skipped_;
    word index_;
};

template <class PointsT>
struct sobol_kernel {
    using word = typename sobol_windows<PointsT>::word;

    sobol_windows<PointsT>* windows;
    word* out;
    size_t count;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        windows->template write<lanes<word, full_shape<word, SetT, 1>>>(out, count);
    }
};

}  // namespace wavedice::detail
