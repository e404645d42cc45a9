# One pod for each shard. Kubernetes counts them from 0, and throughline from 1.
apiVersion: batch/v1
kind: Job
metadata:
  name: throughline-extract
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # Kubernetes 1.29 or newer; before that, use backoffLimit.
  backoffLimitPerIndex: 2
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      containers:
        - name: extract
          image: registry.example.com/throughline@sha256:DIGEST
          command:
            - sh
            - -ec
            - |
              throughline extract --shard "$((JOB_COMPLETION_INDEX + 1))/4" --plan /shared/plan.json \
                --config /config/throughline.json --bundles /shared/bundles --out /scratch --workers 2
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
