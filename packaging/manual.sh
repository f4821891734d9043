# shellcheck shell=sh
# manual_files lists the manual, with what its pages link to, from the top of the source.
manual_files() {
  printf '%s\n' README.md LICENSE
  find docs examples -type f \( -name '*.md' -o -name '*.jpg' -o -name '*.png' -o -name '*.star' \) | LC_ALL=C sort
}
