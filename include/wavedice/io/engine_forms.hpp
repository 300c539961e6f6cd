// Host code: the saved forms of pseudo-random engines, streams and generators.
#pragma once

#include "../stream/stream.hpp"
#include "text_format.hpp"

namespace wavedice::detail {

template <class EngineT>
struct saved_form<EngineT, enable_if<is_exactly_self<EngineT> && EngineT::identity != 0>> {
    static saved_fields save(const EngineT& engine) {
        saved_fields fields{EngineT::identity};
        append_fields(fields, engine.state());
        return fields;
    }
    static size_t count_fields(const EngineT& /*old*/, uint32_t /*kind*/) {
        return 1 + EngineT::state_type::size();
    }
    static EngineT load(const EngineT& /*old*/, const saved_fields& fields) {
        return EngineT::from_state(field_reader(fields).take<typename EngineT::state_type>());
    }
};

template <class EngineT>
struct saved_form<stream<EngineT>, enable_if<engine_traits<EngineT>::identity != 0>> {
    static constexpr uint32_t kind = 0x80000000 | EngineT::identity;
    // Without this flag, a subsequence past the engine's last is one from fold_in.
    static constexpr uint32_t chosen_flag = 0x40000000;

    static saved_fields save(const stream<EngineT>& s) {
        saved_fields fields{kind | (is_chosen_past_last_subsequence(s) ? chosen_flag : 0)};
        append_fields(fields, array<uint64_t, 3>{{s.seed, s.subsequence, s.offset}});
        return fields;
    }
    static size_t count_fields(const stream<EngineT>& /*old*/, uint32_t /*kind*/) { return 7; }
    static stream<EngineT> load(const stream<EngineT>& /*old*/, const saved_fields& fields) {
        const auto numbers = field_reader(fields).take<array<uint64_t, 3>>();
        stream<EngineT> loaded(numbers[0], numbers[1], numbers[2]);
        if (fields[0] == kind && is_chosen_past_last_subsequence(loaded)) loaded.mark_as_hashed();
        return loaded;
    }
};

template <class EngineT>
struct saved_form<generator<EngineT>, enable_if<engine_traits<EngineT>::identity != 0>> {
    using plain = saved_form<stream<EngineT>>;

    static saved_fields save(const generator<EngineT>& source) {
        return plain::save(source.current());
    }
    static size_t count_fields(const generator<EngineT>& old, uint32_t kind) {
        return plain::count_fields(old.current(), kind);
    }
    static generator<EngineT> load(const generator<EngineT>& old, const saved_fields& fields) {
        return generator<EngineT>(plain::load(old.current(), fields));
    }
};

}  // namespace wavedice::detail
