# Both hooks judge the roots that read a staged file. See docs/ci.md.
- id: kube-provider-audit
  name: Kubernetes provider audit
  description: Builds the CLI from this repository on first use.
  entry: kube-provider-audit scan
  language: node
  files: &read '\.(tf|tofu|tfvars|tfbackend|hcl|json|ya?ml|(ba|z)?sh|mk|just|env|envrc|ini|conf|txt|\w*tm?pl)$|(^|/)[^./]+$'
  require_serial: true

- id: kube-provider-audit-system
  name: Kubernetes provider audit
  description: Runs the kube-provider-audit that is on the PATH.
  entry: kube-provider-audit scan
  language: system
  files: *read
  require_serial: true
