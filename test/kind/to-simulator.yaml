# Makes a provider's Deployment take the simulator for Azure.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
      - name: manager
        env:
        - {name: HTTPS_PROXY, value: "http://azuresim.azuresim.svc:3128"}
        # kind's range for Services, where the API server is.
        - {name: NO_PROXY, value: 10.96.0.0/16}
        - {name: SSL_CERT_FILE, value: /var/run/azuresim/ca.crt}
        volumeMounts:
        - {name: azuresim, mountPath: /var/run/azuresim, readOnly: true}
      volumes:
      - name: azuresim
        configMap: {name: azuresim}
