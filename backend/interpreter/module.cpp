#include "module.hpp"

#include "device_memory.hpp"

namespace interpreter {

namespace {

// Moves past a function, and gives its name. A prototype gives an empty one.
std::string_view skip_function(token_reader& in) {
    while (in.peek()[0] == '.') in.take();
    if (in.accept("(")) in.skip_past(")");
    const std::string_view name = in.take();
    while (!in.accept("{")) {
        if (in.take() == ";") return {};
    }
    for (int depth = 1; depth > 0;) {
        const std::string_view token = in.take();
        depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    }
    return name;
}

}  // namespace

ptx_module::ptx_module(std::string_view text) : tokens_(tokenise(text)) {
    token_reader in(tokens_.data(), tokens_.data() + tokens_.size());
    while (!in.at_end()) {
        const std::string_view directive = in.take();
        const token_reader definition = in;
        if (directive == ".entry" || directive == ".func") {
            definitions_.emplace(skip_function(in), definition);
        } else if (directive == ".global" || directive == ".const") {
            definitions_.emplace(variable(in).name, definition);
            in.skip_past(";");
        } else if (directive == ".shared") {
            const variable declared(in);
            shared_.emplace(declared.name, declared);
        }
    }
}

token_reader ptx_module::definition_of(std::string_view name) const {
    const auto found = definitions_.find(name);
    if (found == definitions_.end()) throw fault("unknown symbol " + std::string(name));
    return found->second;
}

const function& ptx_module::function_named(std::string_view name) {
    if (const auto known = functions_.find(name); known != functions_.end()) return known->second;
    if (!started_.insert(name).second) throw fault("recursion in " + std::string(name));
    function decoded = decode_function(definition_of(name), *this);
    return functions_[decoded.name] = std::move(decoded);
}

std::optional<variable> ptx_module::shared_variable(std::string_view name) const {
    const auto found = shared_.find(name);
    return found == shared_.end() ? std::nullopt : std::optional(found->second);
}

std::uint64_t ptx_module::address_of_variable(std::string_view name) {
    if (const auto known = addresses_.find(name); known != addresses_.end()) return known->second;
    token_reader in = definition_of(name);
    const variable declared(in);
    auto* memory = static_cast<char*>(device_memory::instance().allocate(declared.bytes));
    std::memset(memory, 0, declared.bytes);
    if (in.accept("=")) {
        in.accept("{");
        char* element = memory;
        do {
            const std::uint64_t bits = in.take_number();
            std::memcpy(element, &bits, declared.element_bytes);
            element += declared.element_bytes;
        } while (in.accept(","));
        in.accept("}");
    }
    in.expect(";");
    return addresses_[name] = address_of(memory);
}

}  // namespace interpreter
