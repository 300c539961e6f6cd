// The types and macros with which distribution_list.hpp defines its entries, and the traits that
// the generic tests derive from an entry.
#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <wavedice/device_piecewise_table.hpp>

#include "kernels.hpp"
#include "laws.hpp"
#include "parameter_roles.hpp"

namespace support {

// Selects the test cases that are too expensive to compile for every entry.
enum class test_scope {
    every_engine,  // sampler_test uses every engine, not one of each kind
    standard,      // a short build also compiles its GPU fill
    reduced,       // neither: for further types and parameters of a distribution, and test data
};

// The constructor's parameters, whose real arguments have the type Real.
template <class Real, int Count>
struct parameter_list {
    using real_type = Real;
    static constexpr int count = Count;
    role roles[max_parameter_count];
};

template <class Real = double, class... Roles>
constexpr parameter_list<Real, sizeof...(Roles)> parameters(Roles... roles) {
    return {{roles...}};
}

// In place of the law of an entry that has no exact reference distribution.
struct no_law {};

// The argument of a categorical distribution, which only stores a pointer to its weights.
template <class Distribution, class Real>
struct weight_vector {
    std::vector<Real> weights;
};

// Owns the memory that a distribution points to, on the host and on the device.
template <class Distribution>
class distribution_storage {
public:
    explicit distribution_storage(const Distribution& distribution) : distribution_(distribution) {}
    Distribution host() const { return distribution_; }
    Distribution device() const { return distribution_; }

private:
    Distribution distribution_;
};

template <class Distribution, class Real>
class distribution_storage<weight_vector<Distribution, Real>> {
public:
    explicit distribution_storage(weight_vector<Distribution, Real> source)
        : weights_(std::move(source.weights)) {}
    Distribution host() const { return {weights_.data(), weights_.size()}; }
    Distribution device() const { return {device_weights_.data(), weights_.size()}; }

private:
    std::vector<Real> weights_;
    device_vector<Real> device_weights_{weights_};
};

template <class Table, class DeviceTable>
class table_storage {
public:
    explicit table_storage(Table table) : table_(std::move(table)) {}
    auto host() const { return table_.distribution(); }
    auto device() const { return device_table_.distribution(); }

private:
    Table table_;
    DeviceTable device_table_{table_};
};

template <>
class distribution_storage<wd::discrete_table>
    : public table_storage<wd::discrete_table, wd::device_discrete_table> {
public:
    using table_storage::table_storage;
};

template <class Real>
class distribution_storage<wd::piecewise_table<Real>>
    : public table_storage<wd::piecewise_table<Real>, wd::device_piecewise_table<Real>> {
public:
    using table_storage<wd::piecewise_table<Real>, wd::device_piecewise_table<Real>>::table_storage;
};

template <class Entry, class Math = wd::hardware>
using storage_of = distribution_storage<decltype(Entry::template make<Math>())>;

// An entry's distribution under a math policy. The results of host() and device() are valid for
// the lifetime of the instance.
template <class Entry, class Math = wd::hardware>
struct entry_instance : storage_of<Entry, Math> {
    entry_instance() : storage_of<Entry, Math>(Entry::template make<Math>()) {}
    static std::string name() { return Entry::name; }
};

template <class Entry, class Math = wd::hardware>
using distribution_of = decltype(std::declval<const storage_of<Entry, Math>&>().host());

template <class Entry>
constexpr bool owns_memory =
    !std::is_same_v<decltype(Entry::template make<wd::hardware>()), distribution_of<Entry>>;

// If not, the entry gives the same bits on every device.
template <class Entry>
constexpr bool has_math_policy =
    !std::is_same_v<distribution_of<Entry, wd::hardware>, distribution_of<Entry, wd::portable>>;

template <class Entry>
constexpr bool has_law = std::is_same_v<decltype(Entry::get_law()), law>;

template <class Distribution>
constexpr bool has_inverse_cdf = wd::detail::is_detected<wd::detail::inverse_of_32, Distribution>;

template <class Value>
struct component_of {
    using type = Value;
};
template <class Value, int Count>
struct component_of<wd::array<Value, Count>> : component_of<Value> {};
template <class Value>
struct component_of<wd::complex<Value>> : component_of<Value> {};

// The error, relative to 1 + |value|, between a GPU's values and the host's under wd::hardware.
template <class Entry>
constexpr double get_tolerance() {
    using component = typename component_of<typename distribution_of<Entry>::result_type>::type;
    if (!has_math_policy<Entry>) return 0;
    if (sizeof(component) == 8) return 1e-14;
    return sizeof(component) == 4 ? 1e-5 : 1e-3;
}

// An entry's law describes this component of its values.
template <class Value>
HOST_DEVICE double get_first_component(Value value) {
    return static_cast<double>(wd::detail::widen(value));
}
template <class Value, int Count>
HOST_DEVICE double get_first_component(wd::array<Value, Count> value) {
    return get_first_component(value[0]);
}
template <class Value>
HOST_DEVICE double get_first_component(wd::complex<Value> value) {
    return get_first_component(value.x);
}

// Passes the first Count arguments to the constructor, as Real. Specialise it for a constructor
// that takes neither scalars nor one array of three.
template <class Distribution, class Real, int Count>
struct distribution_factory {
    HOST_DEVICE static Distribution make(arguments given) {
        [[maybe_unused]] const auto a = static_cast<Real>(given.a), b = static_cast<Real>(given.b),
                                    c = static_cast<Real>(given.c), d = static_cast<Real>(given.d);
        if constexpr (Count == 0) {
            return Distribution();
        } else if constexpr (Count == 1) {
            return Distribution(a);
        } else if constexpr (Count == 2) {
            return Distribution(a, b);
        } else if constexpr (Count == 4) {
            return Distribution(a, b, c, d);
        } else if constexpr (std::is_constructible_v<Distribution, Real, Real, Real>) {
            return Distribution(a, b, c);
        } else {
            return Distribution(wd::array<Real, 3>{{a, b, c}});
        }
    }
};

template <class Int>
struct distribution_factory<wd::multinomial_distribution<Int, 3>, double, 3> {
    HOST_DEVICE static wd::multinomial_distribution<Int, 3> make(arguments given) {
        return {1000, wd::array<double, 3>{{given.a, given.b, given.c}}};
    }
};

// The arguments are every mean, every diagonal element, and every element below the diagonal.
template <class Real, class Math>
struct distribution_factory<wd::multivariate_normal_distribution<Real, 3, Math>, Real, 3> {
    HOST_DEVICE static wd::multivariate_normal_distribution<Real, 3, Math> make(arguments given) {
        using row = wd::array<Real, 3>;
        const auto a = static_cast<Real>(given.a), b = static_cast<Real>(given.b),
                   c = static_cast<Real>(given.c);
        return {row{{a, a, a}},
                wd::array<row, 3>{{row{{b, 0, 0}}, row{{c, b, 0}}, row{{c, c, b}}}}};
    }
};

template <class Entry, class Distribution = distribution_of<Entry>>
using factory_of =
    distribution_factory<Distribution, typename decltype(Entry::get_parameters())::real_type,
                         decltype(Entry::get_parameters())::count>;

template <int Index>
struct entry_at;

}  // namespace support

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and specifiers
#define DEFINE_ENTRY(specifiers, real, tag, entry_scope, entry_parameters, entry_law, ...) \
    namespace entries {                                                                    \
    struct tag {                                                                           \
        using T = real;                                                                    \
        static constexpr const char* name = #tag;                                          \
        static constexpr test_scope scope = test_scope::entry_scope;                       \
        static constexpr auto get_parameters() { return entry_parameters; }                \
        static auto get_law() { return entry_law; }                                        \
        template <class Math>                                                              \
        specifiers static auto make() {                                                    \
            return __VA_ARGS__;                                                            \
        }                                                                                  \
    };                                                                                     \
    }                                                                                      \
    template <>                                                                            \
    struct entry_at<__COUNTER__ - first_entry_counter> {                                   \
        using type = entries::tag;                                                         \
    }

#define DISTRIBUTION_ENTRY(...) DEFINE_ENTRY(HOST_DEVICE constexpr, void, __VA_ARGS__)

// Defines tag_float and tag_double, in which T is that type.
#define REAL_ENTRIES(tag, ...)                                            \
    DEFINE_ENTRY(HOST_DEVICE constexpr, float, tag##_float, __VA_ARGS__); \
    DEFINE_ENTRY(HOST_DEVICE constexpr, double, tag##_double, __VA_ARGS__)

// For an expression that gives a table or a weight_vector.
#define TABLE_ENTRY(...) DEFINE_ENTRY(, void, __VA_ARGS__)
#define REAL_TABLE_ENTRIES(tag, ...)                 \
    DEFINE_ENTRY(, float, tag##_float, __VA_ARGS__); \
    DEFINE_ENTRY(, double, tag##_double, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
