// Splits PTX into words and punctuation, and reads them in order.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>

#include "program.hpp"

namespace interpreter {

// A word takes in dots, so an opcode with its modifiers is one token.
inline std::vector<std::string_view> tokenise(std::string_view text) {
    const auto is_in_word = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '%' || c == '.';
    };
    std::vector<std::string_view> tokens;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        end = start + 1;
        if (std::isspace(static_cast<unsigned char>(text[start])) != 0) continue;
        if (text.substr(start, 2) == "//") {
            end = text.find('\n', start);
            continue;
        }
        while (is_in_word(static_cast<unsigned char>(text[start])) && end < text.size() &&
               is_in_word(static_cast<unsigned char>(text[end])))
            ++end;
        tokens.push_back(text.substr(start, end - start));
    }
    return tokens;
}

class token_reader {
public:
    token_reader(const std::string_view* next, const std::string_view* end)
        : next_(next), end_(end) {}

    bool at_end() const { return next_ == end_; }
    std::string_view peek() const { return at_end() ? "" : *next_; }

    std::string_view take() {
        if (at_end()) throw fault("the PTX ends too soon");
        return *next_++;
    }

    bool accept(std::string_view token) {
        if (peek() != token) return false;
        ++next_;
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) refuse(peek());
    }

    void skip_past(std::string_view token) {
        while (take() != token) continue;
    }

    // The rest of the line of the last token.
    void skip_line() {
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): tokens view one C string
        const char* end = std::strchr(next_[-1].data(), '\n');
        while (!at_end() && next_->data() < end) ++next_;
    }

    // The source text from the next token to the end of its statement.
    std::string_view statement() const {
        const auto length = std::find(next_, end_ - 1, ";")->data() - next_->data();
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given a length
        return {next_->data(), static_cast<std::size_t>(length)};
    }

    bool at_number() const {
        return peek() == "-" || (!at_end() && std::isdigit(static_cast<unsigned char>(peek()[0])));
    }

    // The bits of an integer, or of a real that is written as 0f or 0d and its hexadecimal digits.
    std::uint64_t take_number() {
        const bool negative = accept("-");
        std::string_view digits = take();
        if (digits.back() == 'U') digits.remove_suffix(1);
        const bool hexadecimal = digits.size() > 2 && digits[0] == '0';
        if (hexadecimal && digits[1] != 'x' && digits[1] != 'X' &&
            (negative || std::strchr("fFdD", digits[1]) == nullptr))
            refuse(digits);
        std::uint64_t value = 0;
        const char* end = digits.data() + digits.size();
        if (std::from_chars(digits.data() + (hexadecimal ? 2 : 0), end, value,
                            hexadecimal ? 16 : 10)
                .ptr != end)
            refuse(digits);
        return negative ? 0 - value : value;
    }

    [[noreturn]] static void refuse(std::string_view token) {
        throw fault("unknown PTX at '" + std::string(token) + "'");
    }

private:
    const std::string_view* next_;
    const std::string_view* end_;
};

// The size of a type such as .b8 or .f64, or 0 if the word is not a type.
inline std::size_t bytes_of_type(std::string_view word) {
    if (word.size() < 3 || word[0] != '.' || !std::string_view("bsuf").contains(word[1])) return 0;
    std::size_t bits = 0;
    std::from_chars(word.data() + 2, word.data() + word.size(), bits);
    return bits / 8;
}

// What follows a state space, as in `.align 8 .b8 name[40]`.
struct variable {
    std::string_view name;
    std::size_t element_bytes = 0;
    std::size_t bytes = 0;
    std::size_t alignment = 1;

    explicit variable(token_reader& in) {
        for (name = in.take(); name[0] == '.'; name = in.take()) {
            if (name == ".align") alignment = in.take_number();
            element_bytes = std::max(element_bytes, bytes_of_type(name));
        }
        bytes = element_bytes;
        alignment = std::max(alignment, element_bytes);
        if (in.accept("[")) {
            bytes *= in.take_number();
            in.expect("]");
        }
    }
};

}  // namespace interpreter
