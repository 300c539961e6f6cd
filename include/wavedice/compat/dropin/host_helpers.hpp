// Host code: the tables that kernels need. Nothing here throws, so it builds with exceptions off.
#pragma once

#include "../../detail/platform/standard_library.hpp"
#include "../../detail/seed_hash.hpp"
#include "../../distribution/detail/alias_table.hpp"
#include "../../distribution/detail/weights.hpp"
#include "../../quasi/detail/direction_numbers.hpp"
#include "table_handle.hpp"

// All three vendors number the sets alike, but older headers lack them.
enum wavedice_direction_vector_set {
    wavedice_vectors_32 = 101,
    wavedice_scrambled_vectors_32 = 102,
    wavedice_vectors_64 = 103,
    wavedice_scrambled_vectors_64 = 104,
};

namespace wavedice::compat {

// cuRAND's and hipRAND's status codes. rocRAND's are the same below 200.
enum class status {
    success = 0,
    not_created = 101,
    allocation_failed = 102,
    type_error = 103,
    out_of_range = 104,
    length_not_multiple = 105,
    launch_failure = 201,
    initialization_failed = 203,
    not_implemented = 1000,
};

template <class WorkT>
status catching_bad_alloc(WorkT work) {
#if defined(__cpp_exceptions)
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return status::allocation_failed;
    }
#else
    return work();
#endif
}

// Random word `index` of a dimension. A 32-bit scramble is the top half of the 64-bit one.
template <class WordT>
WordT scramble_bits(size_t dimension, uint64_t index) {
    const auto words = detail::seed_hash<2>(detail::hash_domain::sobol_scramble, dimension, index);
    return detail::resize_fraction<WordT>(detail::join(words[0], words[1]));
}

template <class WordT>
std::vector<WordT> plain_directions() {
    return detail::read_sobol_directions<WordT>(detail::tables::sobol_dimensions);
}

// J. Matousek's linear scramble, "On the L2-discrepancy for anchored boxes" (1998): each bit also
// flips a random choice of the bits below it, which keeps every stratum filled.
template <class WordT>
void scramble_directions(std::vector<WordT>& directions) {
    constexpr size_t width = detail::bit_width<WordT>;
    for (size_t dimension = 0; dimension < directions.size() / width; ++dimension) {
        WordT columns[width];
        for (size_t j = 0; j < width; ++j) {
            columns[width - 1 - j] =
                (scramble_bits<WordT>(dimension, j + 1) | detail::top_bit<WordT>) >> j;
        }
        for (size_t j = dimension * width; j < (dimension + 1) * width; ++j) {
            WordT scrambled = 0;
            for (WordT rest = directions[j]; rest != 0; rest &= rest - 1)
                scrambled ^= columns[detail::count_trailing_zeros(rest)];
            directions[j] = scrambled;
        }
    }
}

template <class WordT>
std::vector<WordT> scrambled_directions() {
    auto directions = plain_directions<WordT>();
    scramble_directions(directions);
    return directions;
}

template <class WordT>
std::vector<WordT> scramble_constants() {
    std::vector<WordT> constants(detail::tables::sobol_dimensions);
    for (size_t d = 0; d < constants.size(); ++d) constants[d] = scramble_bits<WordT>(d, 0);
    return constants;
}

// Built on first use, and never freed, so that it outlasts every static destructor.
template <auto kBuild>
auto* lasting_table() {
    static auto* const table = new auto(kBuild());
    return table->data();
}

template <auto kBuild, class PointeeT>
status get_table(PointeeT** out) {
    if (out == nullptr) return status::out_of_range;
    return catching_bad_alloc([&] {
        *out = reinterpret_cast<PointeeT*>(lasting_table<kBuild>());
        return status::success;
    });
}

template <class WordT, class PointeeT>
status get_directions(PointeeT** out, wavedice_direction_vector_set set) {
    constexpr bool wide = sizeof(WordT) == 8;
    if (set == (wide ? wavedice_vectors_64 : wavedice_vectors_32))
        return get_table<plain_directions<WordT>>(out);
    if (set == (wide ? wavedice_scrambled_vectors_64 : wavedice_scrambled_vectors_32)) {
        return get_table<scrambled_directions<WordT>>(out);
    }
    return status::out_of_range;
}

inline namespace WAVEDICE_PER_RUNTIME {

template <class HandleT>
status create_table(const double* weights, size_t count, uint32_t first, HandleT* out) {
    if (out == nullptr || !detail::weights_problem(weights, count, first).empty())
        return status::out_of_range;
    return catching_bad_alloc([&] {
        const auto words = detail::build_alias_table(weights, count);
        const size_t bytes = sizeof(table_header) + words.size() * sizeof(uint64_t);
        auto* host = static_cast<table_header*>(std::malloc(bytes));
        if (host == nullptr) return status::allocation_failed;
        *host = {table_header::ours, detail::layout_of(words, count, first), host};
        std::memcpy(static_cast<void*>(host + 1), words.data(), bytes - sizeof(table_header));
        void* handle = host;
#if defined(WAVEDICE_RUNTIME)
        if (detail::upload(host, bytes, &handle) != WAVEDICE_RUNTIME(Success)) {
            std::free(host);
            return status::allocation_failed;
        }
#endif
        *out = static_cast<HandleT>(handle);
        return status::success;
    });
}

template <class HandleT>
status create_poisson_table(double rate, HandleT* out) {
    if (out == nullptr || rate == 0 || !detail::poisson_mean_problem(rate).empty())
        return status::out_of_range;
    return catching_bad_alloc([&] {
        const detail::poisson_weights counts(rate);
        return create_table(counts.weights.data(), counts.weights.size(), counts.first, out);
    });
}

// Returns `refusal` for a null handle, or one that is not ours.
inline status destroy_table(void* handle, status refusal) {
    const table_header header = handle == nullptr ? table_header{} : read_header(handle);
    if (header.mark != table_header::ours) return refusal;
#if defined(WAVEDICE_RUNTIME)
    static_cast<void>(WAVEDICE_RUNTIME(Free)(handle));
#endif
    std::free(header.host_copy);
    return status::success;
}

}  // namespace WAVEDICE_PER_RUNTIME

}  // namespace wavedice::compat
