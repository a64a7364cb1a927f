# Reads modules as `opt` prints them, each after a line "; before FILE" or "; after FILE". For each
# function that changed, prints FILE, FUNCTION, and 1 if it has no pointers or target intrinsics.
BEGIN { OFS = "\t" }

/^; before / { delete before }
/^; (before|after) / { side = $2; file = $3 }

/^define / {
  name = $0
  sub(/^[^@]*@"?/, "", name)
  sub(/"?\(.*/, "", name)
  body = ""
}

# The numbers of attribute groups and metadata shift when other functions change.
name != "" {
  line = $0
  gsub(/[#!][0-9]+/, "", line)
  body = body line "\n"
}

/^}/ {
  if (side == "before")
    before[name] = body
  else if (before[name] != body)
    print file, name, (before[name] body) !~ /[ (<]ptr[ ,)>]|@llvm\.(x86|amdgcn|nvvm|ppc|arm|aarch64)\./
  name = ""
}
