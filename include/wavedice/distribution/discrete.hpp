#pragma once

#include "detail/discrete_layout.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// Where a discrete_distribution's table is.
struct host_memory {};
struct device_memory {};

/// Draws from a discrete_table or a device_discrete_table, which must outlive it. A pseudo-random
/// draw is one load from an alias table (A. Walker, 1977); a quasi-random one is a binary search
/// of the CDF. A default-constructed functor is invalid.
template <class MemoryT>
class discrete_distribution
    : public fixed_cost_distribution<discrete_distribution<MemoryT>, uint32_t, 2> {
public:
    using memory_type = MemoryT;

    discrete_distribution() = default;
    WAVEDICE_CONSTEXPR_FN discrete_distribution(const uint64_t* table,
                                                detail::discrete_layout layout)
        : table_(table), layout_(layout) {}

    WAVEDICE_FN uint32_t(min)() const { return layout_.first_value; }
    WAVEDICE_FN uint32_t(max)() const { return layout_.first_value + layout_.count - 1; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::not_null>("table", table_));
    }

    WAVEDICE_FN array<uint32_t, 1> transform(array<uint32_t, 2> words) const {
        if (!this->valid()) return {{detail::integer_max<uint32_t>}};
        const uint32_t bucket = words[0] & layout_.alias_mask;
        const uint64_t entry = table_[bucket];
        const bool stays = detail::join(words[0] | layout_.alias_mask, words[1]) < entry;
        return {{layout_.first_value + (stays ? bucket : detail::low(entry) & layout_.alias_mask)}};
    }

    template <class PointT>
    WAVEDICE_FN uint32_t invert(PointT point) const {
        if (!this->valid()) return detail::integer_max<uint32_t>;
        const uint64_t* cumulative = table_ + layout_.alias_mask + 1;
        const uint64_t target = detail::resize_fraction<uint64_t>(point) >> 1;
        uint32_t first = 0;
        for (uint32_t length = layout_.count; length > 1; length -= length / 2) {
            if (cumulative[first + length / 2 - 1] <= target) first += length / 2;
        }
        return layout_.first_value + first;
    }

    // Where a point lies, in (0, 1], among those that invert() takes to this value.
    template <class PointT>
    WAVEDICE_FN double place_within(uint32_t value, PointT point) const {
        const uint32_t item = value - layout_.first_value;
        const uint64_t* cumulative = table_ + layout_.alias_mask + 1;
        const uint64_t start = item == 0 ? 0 : cumulative[item - 1];
        const uint64_t target = detail::resize_fraction<uint64_t>(point) >> 1;
        return (static_cast<double>(target - start) + 0.5) /
               static_cast<double>(cumulative[item] - start);
    }

private:
    const uint64_t* table_ = nullptr;
    detail::discrete_layout layout_;
};

}  // namespace wavedice
