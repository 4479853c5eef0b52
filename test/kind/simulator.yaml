# A Go template: see simulator.go.
apiVersion: v1
kind: Namespace
metadata:
  name: azuresim
---
apiVersion: v1
kind: Secret
metadata:
  name: azuresim
  namespace: azuresim
stringData:
  ca.crt: {{printf "%q" .CACert}}
  ca.key: {{printf "%q" .CAKey}}
  tls.crt: {{printf "%q" .ServerCert}}
  tls.key: {{printf "%q" .ServerKey}}
  tokens.csv: {{.Token}},admin,admin,system:masters
  kubeconfig: |
    apiVersion: v1
    kind: Config
    current-context: backing
    clusters:
    - name: backing
      cluster: {server: "https://127.0.0.1:6443", certificate-authority: /secrets/tls.crt}
    users:
    - name: admin
      user: {token: "{{.Token}}"}
    contexts:
    - name: backing
      context: {cluster: backing, user: admin}
---
apiVersion: v1
kind: Service
metadata:
  name: azuresim
  namespace: azuresim
spec:
  type: NodePort
  selector:
    app.kubernetes.io/name: azuresim
  ports:
  - {name: proxy, port: 3128, nodePort: {{.ProxyNodePort}}}
  - {name: portal, port: 8080, nodePort: {{.PortalNodePort}}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: azuresim
  namespace: azuresim
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: azuresim
  template:
    metadata:
      labels:
        app.kubernetes.io/name: azuresim
    spec:
      automountServiceAccountToken: false
      containers:
      - name: azuresim
        image: {{.Image}}
        args:
        - --proxy-address=:3128
        - --portal-address=:8080
        - --proxy-url=http://azuresim.azuresim.svc:3128
        - --ca-cert=/secrets/ca.crt
        - --ca-key=/secrets/ca.key
        - --kubeconfig=/secrets/kubeconfig
        readinessProbe:
          tcpSocket: {port: 8080}
          periodSeconds: 2
        volumeMounts: &secrets
        - {name: secrets, mountPath: /secrets, readOnly: true}
      # These three hold the Nodes and Pods of the simulated clusters.
      - name: etcd
        image: {{index .NodeImages "etcd"}}
        command: [etcd, --data-dir=/data/etcd, --unsafe-no-fsync, --log-level=error]
        volumeMounts:
        - {name: data, mountPath: /data}
      - name: kube-apiserver
        image: {{index .NodeImages "kube-apiserver"}}
        command:
        - kube-apiserver
        - --etcd-servers=http://127.0.0.1:2379
        - --endpoint-reconciler-type=none
        - --service-cluster-ip-range=10.0.0.0/16
        - --tls-cert-file=/secrets/tls.crt
        - --tls-private-key-file=/secrets/tls.key
        - --token-auth-file=/secrets/tokens.csv
        - --authorization-mode=RBAC
        - --service-account-issuer=https://127.0.0.1:6443
        - --service-account-key-file=/secrets/tls.key
        - --service-account-signing-key-file=/secrets/tls.key
        - --disable-admission-plugins=ServiceAccount,TaintNodesByCondition
        readinessProbe:
          httpGet: {scheme: HTTPS, port: 6443, path: /readyz}
          periodSeconds: 2
          timeoutSeconds: 15
        volumeMounts: *secrets
      - name: kube-controller-manager
        image: {{index .NodeImages "kube-controller-manager"}}
        command:
        - kube-controller-manager
        - --kubeconfig=/secrets/kubeconfig
        - --controllers=garbage-collector-controller,namespace-controller,disruption-controller
        - --leader-elect=false
        - --secure-port=0
        volumeMounts: *secrets
      volumes:
      - name: secrets
        secret: {secretName: azuresim}
      - name: data
        emptyDir: {}
