# Copy to .github/workflows/sites.yml, and make the job a required check. It expects sites/*.yaml,
# policy.yaml, and a repository variable GPUFARM_REPOSITORY with the git address of gpufarm.
# Merge policy.yaml first, since it is read from the base branch.
# Have code owners review this file too, since a pull request could otherwise change the job itself.
name: Sites
on: pull_request
permissions:
  contents: read
  pull-requests: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}

      # The policy comes from the base branch, so that a proposal cannot loosen it.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: .base
          persist-credentials: false

      - name: Build gpufarm
        env:
          REPOSITORY: ${{ vars.GPUFARM_REPOSITORY }}
        run: |
          git clone --depth 1 "$REPOSITORY" "$RUNNER_TEMP/gpufarm"
          "$RUNNER_TEMP/gpufarm/examples/run.sh" --version
          echo "$RUNNER_TEMP/gpufarm/build/bin" >> "$GITHUB_PATH"

      # A limit that holds only through optimistic inputs is a warning, so warnings fail too.
      - name: Check every site
        run: gpufarm-check --fail-on warning --format github --policy .base/policy.yaml sites/*.yaml

      - name: Describe what changed
        if: ${{ !cancelled() }}
        run: |
          describe() {
            old=.base/$1 new=$1
            [ -e "$old" ] || old=/dev/null
            [ -e "$new" ] || new=/dev/null
            [ "$old" != "$new" ] || return 0
            set -- --policy .base/policy.yaml "$old" "$new"
            # A site changes with the files that it extends or names, so its own text is no guide.
            changes=$(gpufarm-diff --get diff.inputs_changed --get diff.figures_moved "$@") || return
            [ "$(echo "$changes" | sort -u)" = 0 ] || { gpufarm-diff --format markdown "$@" && echo; }
          }
          {
            cmp -s .base/policy.yaml policy.yaml ||
              printf '**The policy changes.** These sites are judged by the old one.\n\n'
            printf '%s\n' sites/*.yaml .base/sites/*.yaml | sed 's|^\.base/||' | sort -u |
              while read -r site; do
                # shellcheck disable=SC2016 # the backticks are Markdown's
                describe "$site" || printf '# Not compared: `%s`\n\nThe log says why.\n\n' "$site"
              done
          } | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/changes.md"

      # A pull request from a fork gets no token that can write, and has the job's summary instead.
      - name: Comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          if [ -s "$RUNNER_TEMP/changes.md" ]; then
            gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/changes.md"
          fi
