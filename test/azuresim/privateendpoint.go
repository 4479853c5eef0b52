package azuresim

const (
	manualConnections = "manualPrivateLinkServiceConnections"
	connectionState   = "properties.privateLinkServiceConnectionState"
)
