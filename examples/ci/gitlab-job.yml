# Add to .gitlab-ci.yml. It expects sites/*.yaml, policy.yaml, and a CI variable GPUFARM_REPOSITORY
# with the git address of gpufarm.
check-sites:
  image: debian:stable
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - apt-get update -qq && apt-get install -y -qq git
    - git clone --depth 1 "$GPUFARM_REPOSITORY" /opt/gpufarm
    - /opt/gpufarm/examples/run.sh --version
    - export PATH="/opt/gpufarm/build/bin:$PATH"
  script:
    # The policy comes from the target branch, with the files that it extends, so that a proposal
    # cannot loosen it.
    - git fetch --depth 1 origin "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - base=$(mktemp -d)
    - git worktree add --detach "$base" FETCH_HEAD
    # A limit that holds only through optimistic inputs is a warning, so warnings fail too.
    - gpufarm-check --fail-on warning --policy "$base/policy.yaml" sites/*.yaml -o sites.xml || true
    - gpufarm-check --fail-on warning --policy "$base/policy.yaml" sites/*.yaml
  artifacts:
    when: always
    reports:
      junit: sites.xml
