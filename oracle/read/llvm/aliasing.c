// LangRef: tbaa, tbaa.struct, noalias and alias.scope Metadata.
#include "oracle/read/llvm/reader.h"

#include "oracle/support/limits.h"

static uint64_t integer_at(LlvmReader *reader, NodeOperands node, uint32_t index) {
  LLVMValueRef value = index < node.count ? node.items[index] : NULL;
  if (!value || !LLVMIsAConstantInt(value) || LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
    refuse(reader, "the metadata !tbaa with an offset that is no integer");
  return LLVMConstIntGetZExtValue(value);
}

// LLVM tells types apart by their nodes, and foldcheck by what the nodes hold.
static const TypeNode *read_type_node(LlvmReader *reader, LLVMValueRef node, uint32_t depth) {
  const TypeNode *type = recall(&reader->known, node);
  if (type)
    return type;
  if (depth > LIMIT_NESTING)
    refuse_past_limit(reader, "a type of !tbaa", LIMIT_NESTING, "levels");
  NodeOperands operands = node_operands(reader, node);
  const char *name = operands.count ? metadata_string(reader, operands.items[0]) : NULL;
  if (!name)
    refuse(reader, "the metadata !tbaa with a type that does not start with its name");
  TypeMember *members = ARENA_ARRAY(&reader->scratch, TypeMember, operands.count / 2);
  for (uint32_t i = 1; i < operands.count; i += 2)
    members[i / 2] = (TypeMember){read_type_node(reader, operands.items[i], depth + 1),
                                  operands.count > 2 ? integer_at(reader, operands, i + 1) : 0};
  type = type_node_intern((TypeNode){name, operands.count / 2, members});
  if (recall(&reader->type_nodes, type))
    refuse(reader, "the metadata !tbaa with two types that are both \"%s\"", name);
  remember(&reader->arena, &reader->type_nodes, type, node);
  remember(&reader->arena, &reader->known, node, type);
  return type;
}

static const TypeTag *read_tag(LlvmReader *reader, NodeOperands tag) {
  uint64_t offset = integer_at(reader, tag, 2);
  const TypeNode *base = read_type_node(reader, tag.items[0], 0);
  return type_tag_intern((TypeTag){base, read_type_node(reader, tag.items[1], 0), offset});
}

static bool is_immutable(LlvmReader *reader, NodeOperands tag) {
  return tag.count > 3 && integer_at(reader, tag, 3) & 1;
}

static void read_fields(LlvmReader *reader, NodeOperands list, Aliasing *into) {
  TaggedField *fields = ARENA_ARRAY(&reader->scratch, TaggedField, list.count / 3);
  for (uint32_t i = 0; i + 2 < list.count; i += 3) {
    NodeOperands tag = node_operands(reader, list.items[i + 2]);
    fields[i / 3] = (TaggedField){integer_at(reader, list, i), integer_at(reader, list, i + 1),
                                  tag.count ? read_tag(reader, tag) : NULL};
    if (is_immutable(reader, tag))
      refuse(reader, "the metadata !tbaa.struct with an immutable field");
  }
  into->fields = fields;
  into->field_count = list.count / 3;
}

// A scope or domain is called by its description, which passes keep. Copies that the inliner made
// share one, and are numbered.
static const char *scope_name(LlvmReader *reader, LLVMValueRef node) {
  const char *name = recall(&reader->scopes, node);
  if (name)
    return name;
  NodeOperands operands = node_operands(reader, node);
  const char *stem = NULL;
  for (uint32_t i = 0; !stem && i < operands.count; i++)
    stem = metadata_string(reader, operands.items[i]);
  name = stem = stem ? stem : "";
  uint32_t *copies = map_get_name(&reader->scope_names, stem);
  while (copies && map_get_name(&reader->scope_names, name))
    name = arena_format(&reader->scratch, "%s#%u", stem, ++*copies);
  map_put_name(&reader->scratch, &reader->scope_names, name, ARENA_NEW(&reader->scratch, uint32_t));
  remember(&reader->scratch, &reader->scopes, node, name);
  return name;
}

Scopes read_scopes(LlvmReader *reader, LLVMValueRef list) {
  NodeOperands nodes = node_operands(reader, list);
  const Scope **scopes = ARENA_ARRAY(&reader->scratch, const Scope *, nodes.count);
  for (uint32_t i = 0; i < nodes.count; i++) {
    NodeOperands scope = node_operands(reader, nodes.items[i]);
    if (scope.count < 2 || !scope.items[1])
      refuse(reader, "an alias scope with no domain");
    const char *domain = scope_name(reader, scope.items[1]);
    scopes[i] = scope_intern((Scope){scope_name(reader, nodes.items[i]), domain});
  }
  return (Scopes){nodes.count, scopes};
}

void read_alias_metadata(LlvmReader *reader, const AttributeRow *row, LLVMValueRef node,
                         Aliasing *into) {
  if (row->kind == FIELD_TAG) {
    NodeOperands tag = node_operands(reader, node);
    into->tag = read_tag(reader, tag);
    into->is_invariant |= is_immutable(reader, tag);
  } else if (row->kind == FIELD_TAGGED_FIELDS) {
    read_fields(reader, node_operands(reader, node), into);
  } else if (row->kind == FIELD_SCOPES) {
    ATTRIBUTE_FIELD(Scopes, row, into) = read_scopes(reader, node);
  } else {
    ATTRIBUTE_FIELD(bool, row, into) = true;
  }
}
