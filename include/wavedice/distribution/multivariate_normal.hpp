#pragma once

#include "normal.hpp"

namespace wavedice {

/// mean + L z for a vector z of standard normals, where L L^T is the covariance. Valid if L is
/// lower triangular, and each |mean[i]| + 10 (|L[i][0]| + |L[i][1]| + ...) is finite. L may be
/// singular.
template <class ValueT, int kCount, class MathT = hardware>
class multivariate_normal_distribution
    : public fixed_cost_distribution<multivariate_normal_distribution<ValueT, kCount, MathT>,
                                     array<ValueT, kCount>,
                                     (kCount + 1) / 2 * 2 * detail::words_in_one<ValueT>> {
    static_assert(detail::is_one_of<ValueT, float, double>,
                  "this distribution needs float or double");
    using vector = array<ValueT, kCount>;
    using standard = normal_distribution<ValueT, MathT>;

public:
    static constexpr int dimensions_in = kCount;
    static constexpr bool has_long_code = kCount > 4;

    /// cholesky[i] is row i of L.
    WAVEDICE_CONSTEXPR_FN multivariate_normal_distribution(const vector& mean,
                                                           const array<vector, kCount>& cholesky) {
        copy_parameters(mean.data(), [&](int i) { return cholesky[i].data(); });
    }
    /// Copies kCount means, and kCount rows of kCount entries.
    WAVEDICE_CONSTEXPR_FN multivariate_normal_distribution(const ValueT* mean,
                                                           const ValueT* cholesky) {
        copy_parameters(mean, [&](int i) { return cholesky + static_cast<size_t>(i) * kCount; });
    }
    /// The same from built-in arrays, or from lists in braces.
    WAVEDICE_CONSTEXPR_FN multivariate_normal_distribution(
        const ValueT (&mean)[size_t{kCount}],
        const ValueT (&cholesky)[size_t{kCount}][size_t{kCount}]) {
        copy_parameters(mean, [&](int i) { return &cholesky[i][0]; });
    }

    WAVEDICE_CONSTEXPR_FN vector mean() const { return mean_; }
    WAVEDICE_CONSTEXPR_FN array<vector, kCount> cholesky() const {
        array<vector, kCount> rows{};
        for_each_index([&](int i) WAVEDICE_INLINE_LAMBDA {
            for_each_column(
                i, [&](int j) WAVEDICE_INLINE_LAMBDA { rows[i][j] = lower_[get_index(i, j)]; });
        });
        return rows;
    }

    // The same as the rules, without a copy of the matrix.
    WAVEDICE_CONSTEXPR_FN bool valid() const { return is_lower_ && is_bounded_; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        using each_finite = must_be::each<must_be::finite>;
        return list_of(
            implied(parameter<each_finite>("mean", mean_)),
            implied(parameter<must_be::each<each_finite>>("cholesky", cholesky())),
            jointly{"the Cholesky factor must be given by rows, with zeros above its diagonal",
                    is_lower_},
            jointly{"|mean| + 10 times the sum of a row's magnitudes must be finite", is_bounded_});
    }

    WAVEDICE_FN array<vector, 1> transform(
        array<uint32_t, (kCount + 1) / 2 * standard::words_in> words) const {
        vector z{};
        detail::repeat<(kCount + 1) / 2, is_rolled>([&](int pair) WAVEDICE_INLINE_LAMBDA {
            const auto values = standard().transform(detail::collect<standard::words_in>(
                [&](int i) { return words[pair * standard::words_in + i]; }));
            z[2 * pair] = values[0];
            if (2 * pair + 1 < kCount) z[2 * pair + 1] = values[1];
        });
        return {{from_standard(z)}};
    }

    template <class PointT>
    WAVEDICE_FN vector invert(array<PointT, kCount> point) const {
        vector z{};
        for_each_index([&](int i) WAVEDICE_INLINE_LAMBDA { z[i] = standard().invert(point[i]); });
        return from_standard(z);
    }
    template <class PointT, class = detail::enable_if<kCount == 1 && detail::is_integer<PointT>>>
    WAVEDICE_FN vector invert(PointT point) const {
        return invert(array<PointT, 1>{{point}});
    }

    /// The value for standard normals that you supply.
    WAVEDICE_FN vector from_standard(vector z) const {
        if (!valid()) return detail::invalid_result<vector>();
        vector x = mean_;
        for_each_index([&](int i) WAVEDICE_INLINE_LAMBDA {
            for_each_column(i, [&](int j) WAVEDICE_INLINE_LAMBDA {
                x[i] = detail::fma(lower_[get_index(i, j)], z[j], x[i]);
            });
        });
        return x;
    }

private:
    // Unrolled code grows as the square of kCount. Only a GPU gains from much of it, and only while
    // the vectors fit in its registers.
    static constexpr bool is_rolled = kCount > (detail::is_device_code ? 32 : 4);

    template <class VisitT>
    WAVEDICE_CONSTEXPR_FN static void for_each_index(VisitT visit) {
        detail::repeat<kCount, is_rolled>(visit);
    }
    // The columns of the lower triangle.
    template <class VisitT>
    WAVEDICE_CONSTEXPR_FN static void for_each_column(int row, VisitT visit) {
        if constexpr (is_rolled) {
            for (int j = 0; j <= row; ++j) visit(j);
        } else {
            for_each_index([&](int j) WAVEDICE_INLINE_LAMBDA {
                if (j <= row) visit(j);
            });
        }
    }
    WAVEDICE_FN static constexpr int get_index(int row, int column) {
        return row * (row + 1) / 2 + column;
    }

    template <class GetRowT>
    WAVEDICE_CONSTEXPR_FN void copy_parameters(const ValueT* mean, GetRowT get_row) {
        using namespace detail;
        for_each_index([&](int i) WAVEDICE_INLINE_LAMBDA {
            mean_[i] = unfused(mean[i]);
            ValueT reach = absolute(mean_[i]);
            const ValueT* row = get_row(i);
            for_each_index([&](int j) WAVEDICE_INLINE_LAMBDA {
                if (j <= i) {
                    lower_[get_index(i, j)] = row[j];
                    reach = quiet_fma(absolute(row[j]), ValueT{gaussian_reach}, reach);
                } else {
                    is_lower_ = is_lower_ && is_finite(row[j]) && row[j] == 0;
                }
            });
            is_bounded_ = is_bounded_ && is_finite(reach);
        });
    }

    vector mean_{};
    // Only the triangle is stored, since a kernel's arguments are limited to 32 KB.
    array<ValueT, kCount*(kCount + 1) / 2> lower_{};
    bool is_lower_ = true;
    bool is_bounded_ = true;
};

}  // namespace wavedice
