# Notes each repository's commit for the jobs that follow. `--shards` is the `completions` of extract.yaml.
apiVersion: batch/v1
kind: Job
metadata:
  name: throughline-plan
spec:
  backoffLimit: 2
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      containers:
        - name: plan
          image: registry.example.com/throughline@sha256:DIGEST
          command:
            - sh
            - -ec
            - |
              rm -rf /shared/bundles
              throughline plan --shards 4 --config /config/throughline.json --out /scratch --json > /shared/plan.json
          envFrom:
            - secretRef: { name: throughline-git, optional: true }
          resources:
            requests: { cpu: "2", memory: 4Gi }
            limits: { memory: 4Gi }
          volumeMounts:
            - { name: config, mountPath: /config, readOnly: true }
            - { name: shared, mountPath: /shared }
            - { name: scratch, mountPath: /scratch }
      volumes:
        - { name: config, configMap: { name: throughline } }
        - { name: shared, persistentVolumeClaim: { claimName: throughline } }
        - { name: scratch, emptyDir: {} }
