// Host code: what a generator's handle points to. This class keeps the settings and makes the
// vendors' checks. A subclass knows the order in which values come from engines.
#pragma once

#include "../dropin/host_helpers.hpp"
#include "formats.hpp"
#include "place.hpp"
#include "window.hpp"

namespace wavedice::compat::generators {

// The three vendors number these alike.
enum class ordering {
    best = 100,
    standard = 101,
    seeded = 102,
    legacy = 103,
    dynamic = 104,
    quasi = 201
};

enum class placement { device, host, host_after_stream };

enum class law { raw, uniform, normal, log_normal, poisson };

struct request {
    law kind;
    unsigned value_bytes;
    void* out;
    size_t count;
    double mean;
    double stddev;

    window whole() const { return {static_cast<char*>(out), count * value_bytes}; }
};

struct generator_traits {
    bool is_curand;
    bool is_quasi_random;
    bool is_wide;
    bool is_xorwow;
};

class bulk_generator {
public:
    bulk_generator(generator_traits traits, placement where)
        : traits_(traits),
          where_(where),
          ordering_(traits.is_quasi_random ? ordering::quasi : ordering::standard) {}
    bulk_generator(const bulk_generator&) = delete;
    bulk_generator& operator=(const bulk_generator&) = delete;
    virtual ~bulk_generator() = default;

    status set_stream(void* stream) {
        stream_ = stream;
        return status::success;
    }

    // cuRAND ignores a seed or an ordering that it already has. rocRAND starts again.
    virtual status set_seed(uint64_t seed) {
        if (traits_.is_quasi_random)
            return traits_.is_curand ? status::type_error : status::success;
        if (std::exchange(seed_, seed) != seed || !traits_.is_curand) restart();
        return status::success;
    }
    virtual status set_seed_words(array<uint32_t, 4> /*words*/) { return status::type_error; }

    virtual status set_offset(uint64_t offset) {
        offset_ = offset;
        restart();
        return status::success;
    }

    status set_ordering(int number) {
        const auto order = static_cast<ordering>(number);
        if (!allows(order)) return status::out_of_range;
        if (std::exchange(ordering_, order) != order || !traits_.is_curand) restart();
        return status::success;
    }

    status set_dimensions(uint32_t dimensions) {
        if (!traits_.is_quasi_random) return status::type_error;
        if (dimensions == 0 || dimensions > most_dimensions) return status::out_of_range;
        dimensions_ = dimensions;
        restart();
        return status::success;
    }

    status generate_seeds() {
        if (traits_.is_curand) restart();
        start_if_needed();
        return status::success;
    }

    status generate(const request& call) {
        if (call.count == 0 && traits_.is_curand) return status::success;
        if (call.kind == law::raw && !has_raw(call.value_bytes)) return status::type_error;
        if (call.kind == law::poisson && !allows_rate(call.mean)) return status::out_of_range;
        if (call.count % dimensions_ != 0) return status::length_not_multiple;
        if (call.count == 0) return status::success;
        if (call.out == nullptr || call.count > most_bytes / call.value_bytes)
            return status::out_of_range;
        if (where_ == placement::host_after_stream) wait_for(stream_);
        start_if_needed();
        write(call);
        return status::success;
    }

protected:
    // Puts the engines at offset(), for the present settings.
    virtual void start() = 0;
    virtual void write(const request& call) = 0;

    void restart() { is_started_ = false; }

    // cuRAND adds what it has used to the offset, so a new seed or ordering starts from there.
    void count_used(uint64_t slots) {
        if (traits_.is_curand) offset_ += slots;
    }

    bool on_device() const { return where_ == placement::device; }
    void* queue() const { return stream_; }
    uint64_t seed() const { return seed_; }
    uint64_t offset() const { return offset_; }
    uint32_t dimensions() const { return dimensions_; }
    ordering order() const { return ordering_; }

private:
    static constexpr uint32_t most_dimensions = 20000;
    static constexpr uint64_t most_bytes = uint64_t{1} << 62;
    static constexpr double curand_most_rate = 400000;

    void start_if_needed() {
        if (!is_started_) start();
        is_started_ = true;
    }

    bool allows(ordering order) const {
        if (traits_.is_quasi_random) return order == ordering::quasi;
        return order == ordering::best || order == ordering::standard ||
               order == ordering::legacy || (order == ordering::seeded && traits_.is_xorwow) ||
               (order == ordering::dynamic && on_device());
    }

    bool has_raw(unsigned bytes) const {
        return traits_.is_wide ? bytes == 8 || !traits_.is_curand : bytes != 8;
    }

    bool allows_rate(double rate) const {
        return detail::is_finite(rate) && rate > 0 &&
               !(traits_.is_curand && rate > curand_most_rate);
    }

    generator_traits traits_;
    placement where_;
    ordering ordering_;
    void* stream_ = nullptr;
    uint64_t seed_ = 0;
    uint64_t offset_ = 0;
    uint32_t dimensions_ = 1;
    bool is_started_ = false;
};

// Chooses the format of a call, and passes both to OrderT::write_as.
template <class OrderT, class SourceT>
class formatting_generator : public bulk_generator {
public:
    explicit formatting_generator(placement where)
        : bulk_generator({SourceT::is_curand, SourceT::is_quasi_random, SourceT::is_wide,
                          detail::is_same<typename SourceT::engine, xorwow>},
                         where) {}

private:
    void write(const request& call) final {
        if (call.kind == law::raw) return write_raw(call);
        if (call.kind == law::poisson)
            return pass(poisson_format<SourceT>{{}, poisson_distribution<uint32_t>(call.mean)},
                        call);
        if constexpr (!SourceT::is_curand) {
            if (call.value_bytes == 2) return write_reals<half>(call);
        }
        call.value_bytes == 4 ? write_reals<float>(call) : write_reals<double>(call);
    }

    void write_raw(const request& call) {
        if constexpr (SourceT::is_quasi_random && !SourceT::is_curand) {
            if (call.value_bytes == 1) return pass(raw_format<SourceT, uint8_t>{}, call);
            if (call.value_bytes == 2) return pass(raw_format<SourceT, uint16_t>{}, call);
            if (call.value_bytes == 4) return pass(raw_format<SourceT, uint32_t>{}, call);
        }
        pass(raw_format<SourceT>{}, call);
    }

    template <class ValueT>
    void write_reals(const request& call) {
        using real_type = detail::wide_type<ValueT>;
        using uniform = detail::conditional<sizeof(ValueT) == 2, coarse_uniform_format<SourceT>,
                                            uniform_format<SourceT, real_type>>;
        if (call.kind == law::uniform) return pass_as<ValueT>(uniform{}, call);
        const normal_law<real_type> normal(static_cast<real_type>(call.mean),
                                           static_cast<real_type>(call.stddev),
                                           call.kind == law::log_normal);
        pass_as<ValueT>(normal_format<SourceT, ValueT>{{}, normal}, call);
    }

    template <class ValueT, class FormatT>
    void pass_as(const FormatT& format, const request& call) {
        if constexpr (sizeof(ValueT) == 2) {
            pass(half_format<SourceT, FormatT>{{}, format}, call);
        } else {
            pass(format, call);
        }
    }

    template <class FormatT>
    void pass(const FormatT& format, const request& call) {
        static_cast<OrderT*>(this)->write_as(format, call.whole());
    }
};

}  // namespace wavedice::compat::generators
