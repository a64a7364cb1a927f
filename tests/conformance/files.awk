# Joins a suite's expected.tsv with foldcheck's verdicts, a row for each file. A file's verdict is
# the worst of its functions'. The columns after the second are Alive2's alone.
BEGIN {
  FS = OFS = "\t"
  count = split("vacuous proved bounded unsupported unknown invalid wrong", order, " ")
  for (i = 1; i <= count; i++) rank[order[i]] = i
}

FILENAME != "-" {
  files[++file_count] = $1
  expected[$1] = group ~ /no-undef-inputs/ ? $3 : $4 ~ /-disable-undef-input/ ? "other" : $2
  arguments[$1] = $4 " "
  plain[$1] = $5 !~ /pointer|memory/
  next
}

arguments[$1] ~ /-func=/ && !index(arguments[$1], "-func=" $2 " ") { next }

{ verdicts[$1] = verdicts[$1] (verdicts[$1] == "" ? "" : " ") $2 "=" $3 }

rank[$3] > rank[verdict[$1]] {
  verdict[$1] = $3
  reason[$1] = $4
}

END {
  for (i = 1; i <= file_count; i++) {
    file = files[i]
    print group, file, expected[file], verdict[file], reason[file], plain[file], verdicts[file]
  }
}
