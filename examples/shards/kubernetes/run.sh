#!/bin/sh
# Runs the three jobs in order, since Kubernetes has no way to make one wait for another. One run at a time.
# Usage: sh run.sh path/to/throughline.json
set -eu
config=${1:?Give the throughline.json that lists the repositories by URL.}
here=$(dirname "$0")

kubectl apply --filename "$here/volume.yaml"
kubectl delete job throughline-plan throughline-extract throughline-assemble --ignore-not-found --cascade=foreground
kubectl delete configmap throughline --ignore-not-found
kubectl create configmap throughline --from-file "throughline.json=$config"

for step in plan extract assemble; do
  kubectl create --filename "$here/$step.yaml"
  # `kubectl wait` for completion would sit out its whole timeout after a failure.
  while :; do
    state=$(kubectl get job "throughline-$step" --output 'jsonpath={.status.conditions[?(@.status=="True")].type}')
    case $state in
      *Failed*)
        kubectl logs --selector "job-name=throughline-$step" --prefix --tail 50 >&2
        exit 1
        ;;
      *Complete*) break ;;
      *) sleep 5 ;;
    esac
  done
done
kubectl logs job/throughline-assemble
