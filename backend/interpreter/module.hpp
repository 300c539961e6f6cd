// The PTX of one source file. Each function and variable is decoded when it is first needed.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "program.hpp"
#include "tokens.hpp"

namespace interpreter {

class ptx_module {
public:
    // The text must outlive the module.
    explicit ptx_module(std::string_view text);

    const function& function_named(std::string_view name);
    std::optional<variable> shared_variable(std::string_view name) const;
    std::uint64_t address_of_variable(std::string_view name);

private:
    token_reader definition_of(std::string_view name) const;

    std::vector<std::string_view> tokens_;
    std::map<std::string_view, token_reader> definitions_;
    std::map<std::string_view, variable> shared_;
    std::set<std::string_view> started_;
    std::map<std::string_view, function> functions_;
    std::map<std::string_view, std::uint64_t> addresses_;
};

// Reads from just after `.entry` or `.func`.
function decode_function(token_reader in, ptx_module& owner);

}  // namespace interpreter
