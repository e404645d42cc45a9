# Holds the plan, the bundles and the output folder. Pods on several nodes write to it, so name a class that allows that.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: throughline
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 20Gi
