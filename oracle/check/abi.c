#include "oracle/check/abi.h"

#include "oracle/check/symbol_parts.h"
#include "oracle/dialects/dialects.h"

static const char *spell_passing(SymbolCheck *check, const ValueAttributes *attributes) {
  static const struct {
    uint32_t flag;
    const char *name;
  } flags[] = {{VALUE_SIGNEXT, "signext"},      {VALUE_ZEROEXT, "zeroext"},
               {VALUE_INREG, "inreg"},          {VALUE_NEST, "nest"},
               {VALUE_SWIFTSELF, "swiftself"},  {VALUE_NOEXT, "noext"},
               {VALUE_SWIFTASYNC, "swiftasync"}};
  const char *text = attributes->sret ? " sret" : attributes->byref ? " byref" : "";
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    if (attributes->flags & flags[i].flag)
      text = arena_format(check->arena, "%s %s", text, flags[i].name);
  if (attributes->byval)
    text = arena_format(check->arena, "%s byval of %llu bytes", text,
                        (unsigned long long)layout_size(check->layout, attributes->byval));
  if (attributes->byval && attributes->align)
    text = arena_format(check->arena, "%s align %llu", text, (unsigned long long)attributes->align);
  if (attributes->stack_align)
    text = arena_format(check->arena, "%s alignstack(%llu)", text,
                        (unsigned long long)attributes->stack_align);
  return *text ? text + 1 : "plain";
}

CheckResult check_abi(Check *check) {
  const Function *source = check->source, *target = check->target;
  SymbolCheck abi = {.arena = check->arena};
  if (source->dialect != &llvm_dialect || target->dialect != &llvm_dialect || check->is_proved)
    return abi.result;
  const CallAttributes *a = &source->attributes, *b = &target->attributes;
  abi.layout = layout_of(source->module->data_layout);
  // Each call of a local function is checked against its convention.
  if (!linkage_is_local(target->symbol.linkage))
    expect_same_number(&abi, "calling convention", a->convention, b->convention);
  expect_same(&abi, "parameter list", source->variadic ? "variadic" : "fixed",
              target->variadic ? "variadic" : "fixed");
  expect_same(&abi, "way of passing the result", spell_passing(&abi, &a->result),
              spell_passing(&abi, &b->result));
  for (uint32_t i = 0; i < MAX(a->parameter_count, b->parameter_count); i++)
    expect_same(&abi, arena_format(abi.arena, "way of passing argument %u", i + 1),
                spell_passing(&abi, attributes_of_parameter(a, i)),
                spell_passing(&abi, attributes_of_parameter(b, i)));
  return abi.result;
}
