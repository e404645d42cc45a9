# Publishes the snapshot and the site to /shared/output. run.sh starts it once every shard is complete.
apiVersion: batch/v1
kind: Job
metadata:
  name: throughline-assemble
spec:
  backoffLimit: 1
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      containers:
        - name: assemble
          image: registry.example.com/throughline@sha256:DIGEST
          command:
            - sh
            - -ec
            - |
              throughline assemble --plan /shared/plan.json --bundles /shared/bundles \
                --config /config/throughline.json --out /shared/output --cache /scratch --workers 2
          envFrom:
            - secretRef: { name: throughline-git, optional: true }
          resources:
            requests: { cpu: "2", memory: 8Gi }
            limits: { memory: 8Gi }
          volumeMounts:
            - { name: config, mountPath: /config, readOnly: true }
            - { name: shared, mountPath: /shared }
            - { name: scratch, mountPath: /scratch }
      volumes:
        - { name: config, configMap: { name: throughline } }
        - { name: shared, persistentVolumeClaim: { claimName: throughline } }
        - { name: scratch, emptyDir: {} }
