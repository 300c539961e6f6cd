// Host code: the order of the Sobol generators. A call gives all its points of the first dimension,
// then those of the second, and so on.
#pragma once

#include "bulk_generator.hpp"
#include "cpu_slots.hpp"

namespace wavedice::compat::generators {

// A table has the direction vectors of every dimension, and then their scramble constants.
template <class WordT>
struct sobol_table {
    const WordT* words;
    uint32_t dimensions;

    WAVEDICE_FN sobol_engine<WordT> engine(uint32_t dimension, uint64_t point) const {
        constexpr size_t width = detail::bit_width<WordT>;
        auto points = sobol_engine<WordT>::resume(words + dimension * width, 0,
                                                  words[dimensions * width + dimension]);
        points.discard(point);
        return points;
    }
};

// An item takes up to 16 points that are 256 apart. Its stores then coalesce with its neighbours',
// and each step changes only two bits of the Gray code.
template <class WordT, class FormatT>
struct sobol_job {
    static constexpr uint64_t stride = 256;
    static constexpr uint64_t span = 16 * stride;

    sobol_table<WordT> table;
    FormatT format;
    typename FormatT::value_type* out;
    uint64_t first;
    uint64_t points;
    uint64_t items_per_dimension =
        points / span * stride + detail::at_most(points % span, uint64_t{stride});

    uint64_t count() const { return items_per_dimension * table.dimensions; }
    WAVEDICE_FN void operator()(uint64_t item) const {
        const uint32_t dimension = detail::low(item / items_per_dimension);
        item -= dimension * items_per_dimension;
        uint64_t k = item / stride * span + item % stride;
        const uint64_t end = detail::at_most(k + span, points);
        auto engine = table.engine(dimension, first + k);
        WAVEDICE_NO_UNROLL
        for (; k < end; k += stride, engine.discard(stride))
            out[dimension * points + k] = format({{engine.point()}})[0];
    }
};

// Within an aligned tile, each point is the tile's first XOR a constant.
template <class WordT>
struct sobol_kernel {
    sobol_engine<WordT>* engine;
    const WordT* constants;
    WordT* out;
    size_t tiles;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        sobol_engine<WordT> own = *engine;
        for (size_t k = 0; k < tiles; ++k, own.discard(tile))
            shift(constants, own.point(), out + k * tile);
        *engine = own;
    }

    WAVEDICE_HOST_FN static void shift(const WordT* __restrict from, WordT first,
                                       WordT* __restrict to) {
        for (size_t k = 0; k < tile; ++k) to[k] = from[k] ^ first;
    }
};

// The points of all dimensions, in the order of the output.
template <class WordT>
class sobol_reader {
public:
    sobol_reader(sobol_table<WordT> table, uint64_t first, uint64_t points)
        : table_(table), first_(first), points_(points) {}

    void read(WordT* out, size_t count) {
        while (count != 0) {
            if (left_ == 0) start_dimension();
            const size_t some = detail::at_most(count, left_);
            read_in_dimension(out, some);
            out += some;
            count -= some;
            left_ -= some;
        }
    }

private:
    bool uses_tiles() const { return points_ >= 8 * tile; }

    void start_dimension() {
        engine_ = table_.engine(dimension_++, first_);
        left_ = points_;
        if (uses_tiles())
            constants_ = sobol_engine<WordT>(engine_.directions()).template next<tile>();
    }

    void read_in_dimension(WordT* out, size_t count) {
        if (uses_tiles()) {
            const size_t head = detail::at_most(count, (tile - engine_.index() % tile) % tile);
            read_one_by_one(out, head);
            const sobol_kernel<WordT> kernel{&engine_, constants_.data(), out + head,
                                             (count - head) / tile};
            const size_t done = head + (run_if_simd(kernel) ? kernel.tiles * tile : 0);
            out += done;
            count -= done;
        }
        read_one_by_one(out, count);
    }

    void read_one_by_one(WordT* out, size_t count) {
        sobol_engine<WordT> own = engine_;  // a copy, which the stores cannot alias
        size_t k = 0;
        for (; k + 4 <= count; k += 4) {
            const auto four = own.template next<4>();
            for (size_t i = 0; i < 4; ++i) out[k + i] = four[i];
        }
        for (; k < count; ++k) out[k] = own();
        engine_ = own;
    }

    sobol_table<WordT> table_;
    uint64_t first_;
    uint64_t points_;
    uint64_t left_ = 0;
    uint32_t dimension_ = 0;
    sobol_engine<WordT> engine_{};
    array<WordT, tile> constants_{};
};

template <class SourceT>
class sobol_generator final : public formatting_generator<sobol_generator<SourceT>, SourceT> {
    using base = formatting_generator<sobol_generator, SourceT>;
    using word = typename SourceT::output;

public:
    sobol_generator(placement where, bool is_scrambled)
        : base(where), is_scrambled_(is_scrambled) {}

    template <class FormatT>
    void write_as(const FormatT& format, window out) {
        const uint64_t points = out.bytes / FormatT::slot_bytes / this->dimensions();
        write_points(format, out, points);
        next_point_ += points;
        this->count_used(points);
    }

private:
    template <class FormatT>
    void write_points(const FormatT& format, window out, uint64_t points) const {
#if defined(WAVEDICE_LAUNCHES_KERNELS)
        if (this->on_device()) {
            auto* values = reinterpret_cast<typename FormatT::value_type*>(out.out);
            return detail::back_end<gpu>::run(
                gpu_of(this->queue()),
                sobol_job<word, FormatT>{table_, format, values, next_point_, points});
        }
#endif
        sobol_reader<word> reader(table_, next_point_, points);
        fill_slots_on_cpu(format, out,
                          [&](word* outputs, size_t slots) { reader.read(outputs, slots); });
    }

    void start() override {
        next_point_ = this->offset();
        const uint32_t count = this->dimensions();
        if (table_.dimensions == count) return;
        auto words = detail::read_sobol_directions<word>(count);
        if (is_scrambled_) scramble_directions(words);
        for (size_t d = 0; d < count; ++d)
            words.push_back(is_scrambled_ ? scramble_bits<word>(d, 0) : 0);
        memory_.assign(this->on_device(), words);
        table_ = {memory_.data(), count};
    }

    bool is_scrambled_;
    placed_array<word> memory_;
    sobol_table<word> table_{};
    uint64_t next_point_ = 0;
};

}  // namespace wavedice::compat::generators
