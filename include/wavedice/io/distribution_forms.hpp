// Host code: the saved form of a distribution. It holds whether the distribution is valid, the
// parameters in its parameter_rules(), and its cached values.
#pragma once

#include "distribution_kinds.hpp"
#include "text_format.hpp"

namespace wavedice::detail {

// The constructor's arguments that a list of rules holds, in order.
inline list<> get_arguments(const list<>& /*rules*/) { return {}; }

template <class FirstT, class... RestT>
list<FirstT, RestT...> prepend(const FirstT& first, const list<RestT...>& rest) {
    return {first, rest};
}
template <class EntryT, class ArgumentsT>
ArgumentsT prepend_argument(const EntryT& /*entry*/, const ArgumentsT& arguments) {
    return arguments;
}
template <class RuleT, class ValueT, class ArgumentsT>
auto prepend_argument(const parameter_rule<RuleT, ValueT>& rule, const ArgumentsT& arguments) {
    return prepend(rule.value, arguments);
}
template <class EntryT, class ArgumentsT>
auto prepend_argument(const implied_rule<EntryT>& rule, const ArgumentsT& arguments) {
    return prepend_argument(rule.entry, arguments);
}
template <class FirstT, class... RestT>
auto get_arguments(const list<FirstT, RestT...>& rules) {
    return prepend_argument(rules.first, get_arguments(rules.rest));
}

template <class DistributionT>
using usage_of = decltype(DistributionT::usage);

// A subclass saves and loads what the library's class holds. A pointer is not saved: a distribution
// that has one keeps its parameters, and its other ones must equal those saved.
template <class SubclassT>
struct saved_form<SubclassT,
                  enable_if<is_detected<self_of, SubclassT> && is_detected<usage_of, SubclassT>>> {
    using distribution = self_of<SubclassT>;

    static saved_fields save(const distribution& x) {
        saved_fields fields{distribution_kind<distribution>, x.valid() ? 1U : 0U};
        append_arguments(fields, list_arguments(x));
        if constexpr (distribution::values_out > 1) append_cache(fields, x.get_cache());
        return fields;
    }

    static size_t count_fields(const distribution& old, uint32_t /*kind*/) {
        return save(old).size();
    }

    static SubclassT load(SubclassT loaded, const saved_fields& fields) {
        distribution& x = loaded;
        field_reader reader(fields);
        reader.take<bool>();
        load_arguments(x, reader, list_arguments(x));
        if constexpr (distribution::values_out > 1) x.set_cache(take_cache(reader));
        return loaded;
    }

private:
    static auto list_arguments([[maybe_unused]] const distribution& x) {
        if constexpr (distribution_traits<distribution>::has_rules) {
            return get_arguments(x.parameter_rules());
        } else {
            return list<>();
        }
    }

    template <class... ArgumentsT>
    static void append_arguments([[maybe_unused]] saved_fields& fields,
                                 [[maybe_unused]] const list<ArgumentsT...>& arguments) {
        if constexpr (sizeof...(ArgumentsT) > 0) {
            if constexpr (!std::is_pointer_v<decltype(arguments.first)>)
                append_fields(fields, arguments.first);
            append_arguments(fields, arguments.rest);
        }
    }

    template <class... ArgumentsT>
    static void load_arguments([[maybe_unused]] distribution& x,
                               [[maybe_unused]] field_reader& reader,
                               const list<ArgumentsT...>& /*old*/) {
        // The braces order the reads.
        if constexpr (sizeof...(ArgumentsT) > 0 && !(std::is_pointer_v<ArgumentsT> || ...))
            x = distribution{reader.take<ArgumentsT>()...};
    }

    // The count, the tag, and the values from the last to be returned. Unused fields are zeros.
    template <class CacheT>
    static void append_cache(saved_fields& fields, const CacheT& cache) {
        const uint32_t count = cache.values.size();
        fields.push_back(count);
        append_fields(fields, count == 0 ? cache_tag{} : cache.tag);
        for (int i = 0; i + 1 < distribution::values_out; ++i)
            append_fields(fields, static_cast<uint32_t>(i) < count ? cache.values.from_back(i)
                                                                   : typename CacheT::stored{});
    }

    static auto take_cache(field_reader& reader) {
        using cache_type = typename distribution::cache_type;
        constexpr int length = distribution::values_out;
        const uint32_t count = at_most(reader.take<uint32_t>(), uint32_t{length - 1});
        cache_type cache{{}, reader.take<cache_tag>()};
        array<typename cache_type::stored, length> block{};
        for (int i = length - 1; i > 0; --i) block[i] = reader.take<typename cache_type::stored>();
        cache.values.assign(block, count);
        return cache;
    }
};

}  // namespace wavedice::detail
